/* The ways in which a program ends. */
#include "runtime/loop.h"
#include "runtime/state.h"

#include <string.h>

int runtime_exit_code(const Runtime *runtime) {
    return runtime->exit_code;
}

void runtime_set_exit_code(Runtime *runtime, int code) {
    runtime->exit_code = code;
}

bool runtime_is_exiting(const Runtime *runtime) {
    return runtime->exiting;
}

bool runtime_ran_dry(const Runtime *runtime) {
    return runtime->ran_dry;
}

static Outcome call_exit_listeners(void *data) {
    const Program *program = data;
    program->emit_exit(program->data);
    return RETURNED;
}

static void emit_exit(Runtime *runtime) {
    if (!runtime->exiting) {
        runtime->exiting = true;
        runtime->phase = PHASE_EXIT;
        Task task;
        task_init(runtime, &task, NULL, (Callback){call_exit_listeners, NULL, &runtime->program},
                  (TaskOrigin){.kind = TASK_EXIT, .call = "exit"});
        task_run(runtime, &task);
    }
}

void exit_naturally(Runtime *runtime) {
    runtime->ran_dry = true;
    emit_exit(runtime);
    jobs_run_all(runtime); // but no ticks
    run_stop(runtime, RUN_ENDED);
}

void runtime_exit(Runtime *runtime) {
    emit_exit(runtime);
    run_stop(runtime, RUN_ENDED);
}

static void note_crash(Runtime *runtime, const char *what, int code) {
    runtime->ending = ENDING_CRASH;
    runtime->crash = heap_copy(what, strlen(what));
    runtime->exit_code = code;
    tracer_note_throw(runtime);
}

void runtime_crash(Runtime *runtime, const char *what) {
    note_crash(runtime, what, 1);
    runtime_exit(runtime);
}

void runtime_abort(Runtime *runtime, const char *what, int code) {
    note_crash(runtime, what, code);
    run_stop(runtime, RUN_ENDED);
}
