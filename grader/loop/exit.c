/* The ways in which a program ends. */
#include "loop/loop.h"
#include "loop/state.h"

#include <string.h>

enum { CRASH_CODE = 1, ABORT_CODE = 7 };

int runtime_exit_code(const Runtime *runtime) {
    return runtime->exit_code;
}

bool runtime_has_exit_code(const Runtime *runtime) {
    return runtime->has_exit_code;
}

void runtime_set_exit_code(Runtime *runtime, int code) {
    runtime->exit_code = code;
    runtime->has_exit_code = true;
}

void runtime_unset_exit_code(Runtime *runtime) {
    runtime->exit_code = 0;
    runtime->has_exit_code = false;
}

ExitCause runtime_exit_cause(const Runtime *runtime) {
    return runtime->exit_cause;
}

static Outcome emit_exit(Runtime *runtime, ExitCause cause) {
    if (runtime->exit_cause != NOT_EXITING) {
        return RETURNED;
    }
    runtime->exit_cause = cause;
    runtime->phase = PHASE_EXIT;
    return task_run_once(runtime, runtime->program.emit_exit,
                         (TaskOrigin){.kind = TASK_EXIT, .call = "exit"});
}

void exit_naturally(Runtime *runtime) {
    drain_after(runtime, emit_exit(runtime, EXIT_RAN_DRY));
    thread_end(runtime);
}

void runtime_exit(Runtime *runtime) {
    emit_exit(runtime, EXIT_CALLED);
    thread_end(runtime);
}

static void note_crash(Runtime *runtime, const char *what) {
    runtime->ending = ENDING_CRASH;
    runtime->crash = heap_copy(what, strlen(what));
    tracer_note_throw(runtime);
}

void runtime_crash(Runtime *runtime, const char *what) {
    note_crash(runtime, what);
    if (runtime->exit_cause == NOT_EXITING || !runtime->has_exit_code) {
        runtime_set_exit_code(runtime, CRASH_CODE);
    }
    emit_exit(runtime, EXIT_CRASHED);
    thread_end(runtime);
}

void runtime_abort(Runtime *runtime, const char *what) {
    if (!runtime_is_main(runtime)) {
        refuse("%s: an uncaughtException listener throws in a worker, which is not supported. "
               "Catch the error in the listener",
               what);
    }
    note_crash(runtime, what);
    runtime_set_exit_code(runtime, ABORT_CODE);
    thread_end(runtime);
}
