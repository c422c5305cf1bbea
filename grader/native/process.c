#include "native/process.h"

#include "io/workers.h"
#include "native/events.h"

static const char *const EVENTS[] = {
    "beforeExit", "exit", "uncaughtException", "unhandledRejection", "rejectionHandled", NULL,
};

static const EmitterKind PROCESS = {.name = "the process", .events = EVENTS};

void process_init(void) {
    native.process = emitter_create(&PROCESS, NULL);
}

static const char *describe(Completion thrown) {
    const char *message = thrown.value ? thrown.value : "(no reason)";
    return heap_printf("%s:%d: %s", native.source, thrown.line, message);
}

Outcome process_finish_callback(Completion completion) {
    if (!completion.threw) {
        return RETURNED;
    }
    if (!emitter_has_listener(native.process, "uncaughtException")) {
        if (worker_of(native.runtime)) {
            worker_note_failure(worker_of(native.runtime),
                                completion.value ? completion.value : "");
        }
        runtime_crash(native.runtime, describe(completion));
    }
    Completion handling = emitter_call(native.process, "uncaughtException", completion.value);
    if (handling.threw) {
        runtime_abort(native.runtime, describe(handling));
    }
    runtime_survive_error(native.runtime);
    return THREW;
}

static Outcome emit(const char *event, const void *value) {
    return process_finish_callback(emitter_call(native.process, event, value));
}

Outcome process_report_rejection(const char *reason, int line) {
    if (emitter_has_listener(native.process, "unhandledRejection")) {
        return emit("unhandledRejection", reason);
    }
    process_finish_callback((Completion){.value = reason, .line = line, .threw = true});
    return RETURNED; // nothing was thrown, so the other rejections are still reported
}

Outcome process_report_handled(void *promise) {
    return emit("rejectionHandled", promise);
}

Outcome process_emit_before_exit(void *unused G_GNUC_UNUSED) {
    return emit("beforeExit", NULL);
}

Outcome process_emit_exit(void *unused G_GNUC_UNUSED) {
    Completion completion = emitter_call(native.process, "exit", NULL);
    native_flush();
    ExitCause cause = runtime_exit_cause(native.runtime);
    if (completion.threw && cause == EXIT_CALLED) { // in Node the program would go on from there
        native.line = completion.line;
        native_refuse("an exit listener throws inside process_exit(), which is not supported. "
                      "Catch the error in the listener");
    }
    return cause == EXIT_CRASHED ? RETURNED : process_finish_callback(completion);
}

Emitter *lg_process(void) {
    return native.process;
}

void lg_process_exit(int line, int code) {
    native.line = line;
    runtime_set_exit_code(native.runtime, code);
    runtime_exit(native.runtime);
}

int lg_process_exit_code(void) {
    return runtime_exit_code(native.runtime);
}

void lg_process_set_exit_code(int code) {
    runtime_set_exit_code(native.runtime, code);
}
