#include "javascript/process.h"

#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/folder.h"
#include "javascript/library.h"
#include "javascript/scenario.h"
#include "javascript/unknowns.h"
#include "javascript/versions.h"
#include "javascript/workers.h"
#include "loop/own_tasks.h"

#include <string.h>

enum { UNSETTLED_AWAIT_CODE = 13 };

JSValue process_emit(JSContext *js, const char *event, JSValueConst first, JSValueConst second) {
    JSValue process = library_if_loaded(js, "process");
    if (JS_IsUndefined(process)) {
        return JS_FALSE;
    }
    JSValue emit = JS_GetPropertyStr(js, engine_of(js)->host, "emitNow");
    JSValue arguments[] = {process, JS_NewString(js, event), first, second};
    JSValue heard = JS_Call(js, emit, JS_UNDEFINED, JS_IsUndefined(second) ? 3 : 4, arguments);
    JS_FreeValue(js, arguments[1]);
    JS_FreeValue(js, emit);
    JS_FreeValue(js, process);
    return heard;
}

void process_would_warn(JSContext *js, const char *subject) {
    JSValue process = library_if_loaded(js, "process");
    if (!JS_IsUndefined(process)) {
        JSValue text = JS_NewString(js, subject);
        JS_FreeValue(js, library_call(js, "warnings", "refuseIfHeard", 1, &text));
        JS_FreeValue(js, text);
    }
    JS_FreeValue(js, process);
}

void process_uncaught(JSContext *js, JSValue thrown, const char *origin, int line) {
    error_screen(js, thrown);
    if (workers_put_off_throw(js, thrown)) {
        return;
    }
    JSValue from = JS_NewString(js, origin);
    JSValue heard = process_emit(js, "uncaughtExceptionMonitor", thrown, from);
    if (!JS_IsException(heard)) {
        heard = process_emit(js, "uncaughtException", thrown, from);
    }
    if (JS_IsException(heard)) {
        JSValue second = JS_GetException(js);
        error_screen(js, second);
        runtime_abort(runtime_of(js), error_describe(js, second, engine_of(js)->throw_line));
    }
    if (!JS_ToBool(js, heard)) {
        workers_note_crash(js, thrown);
        runtime_crash(runtime_of(js), error_describe(js, thrown, line));
    }
    runtime_survive_error(runtime_of(js));
    JS_FreeValue(js, from);
    JS_FreeValue(js, thrown);
}

Outcome js_emit_before_exit(void *js) {
    JSValue code = JS_NewInt32(js, runtime_exit_code(runtime_of(js)));
    return outcome_of(js, process_emit(js, "beforeExit", code, JS_UNDEFINED));
}

Outcome js_emit_exit(void *js) {
    Engine *engine = engine_of(js);
    int code = runtime_exit_code(engine->runtime);
    ExitCause cause = runtime_exit_cause(engine->runtime);
    if (cause == EXIT_RAN_DRY && !runtime_has_exit_code(engine->runtime) &&
        JS_IsObject(engine->evaluation) &&
        JS_PromiseState(js, engine->evaluation) == JS_PROMISE_PENDING) {
        runtime_set_exit_code(engine->runtime, UNSETTLED_AWAIT_CODE);
        code = version_of(js)->exit_event_tells_of_await ? UNSETTLED_AWAIT_CODE : code;
    }
    JSValue heard = process_emit(js, "exit", JS_NewInt32(js, code), JS_UNDEFINED);
    if (JS_IsException(heard) &&
        cause == EXIT_CALLED) { // in Node the program would go on from there
        refuse_unsupported(js, "an exit listener that throws inside process.exit()");
    }
    return cause == EXIT_CRASHED ? RETURNED : outcome_of(js, heard);
}

static NATIVE(next_tick) {
    if (!JS_IsFunction(js, argv[0])) {
        return throw_bad_callback(js, argv[0]);
    }
    runtime_next_tick(runtime_of(js), callback_new(js, argv[0], JS_UNDEFINED, argc - 1, argv + 1));
    return JS_UNDEFINED;
}

static NATIVE(own_tick) {
    if (!JS_IsFunction(js, argv[0])) {
        return throw_bad_callback(js, argv[0]);
    }
    runtime_own_tick(runtime_of(js), callback_new(js, argv[0], JS_UNDEFINED, argc - 1, argv + 1));
    return JS_UNDEFINED;
}

static NATIVE(label_event) {
    const char *event = JS_ToCString(js, argv[0]);
    runtime_label_event(runtime_of(js), event);
    JS_FreeCString(js, event);
    return JS_UNDEFINED;
}

static NATIVE(disown_timer) {
    runtime_disown_timer(runtime_of(js));
    return JS_UNDEFINED;
}

static NATIVE(host_exit) {
    runtime_exit(runtime_of(js));
}

static JSValue get_exit_code(JSContext *js, G_GNUC_UNUSED JSValueConst self) {
    const Runtime *runtime = runtime_of(js);
    return runtime_has_exit_code(runtime) ? JS_NewInt32(js, runtime_exit_code(runtime))
                                          : JS_UNDEFINED;
}

static JSValue set_exit_code(JSContext *js, G_GNUC_UNUSED JSValueConst self, JSValueConst value) {
    if (JS_IsUndefined(value)) {
        runtime_unset_exit_code(runtime_of(js));
    } else {
        int32_t code = 0;
        JS_ToInt32(js, &code, value);
        runtime_set_exit_code(runtime_of(js), code);
    }
    return JS_UNDEFINED;
}

static JSValue get_folder(JSContext *js, G_GNUC_UNUSED JSValueConst self) {
    char *folder = folder_shown(js);
    JSValue text = JS_NewString(js, folder);
    heap_free(folder);
    return text;
}

static NATIVE(host_write_error) {
    size_t size = 0;
    const char *text = JS_ToCStringLen(js, &size, argv[0]);
    runtime_write_error(runtime_of(js), text, size);
    JS_FreeCString(js, text);
    return JS_UNDEFINED;
}

static NATIVE(host_write_as_console) {
    if (JS_ToBool(js, JS_GetPropertyStr(js, engine_of(js)->host, "isOutputEnded"))) {
        refuse_here(js,
                    "this prints after a pipeline has ended process.stdout, and whether it is lost "
                    "depends on where the output goes. Use pipe(), or report with console.error");
    }
    size_t size = 0;
    const char *text = JS_ToCStringLen(js, &size, argv[0]);
    char *shown = strlen(text) == size ? text_for_order(js, text) : NULL;
    runtime_write(runtime_of(js), shown ? shown : text, shown ? strlen(shown) : size);
    heap_free(shown);
    JS_FreeCString(js, text);
    return JS_UNDEFINED;
}

static NATIVE(host_write) {
    return is_scenario_run(js) ? JS_UNDEFINED : host_write_as_console(js, self, argc, argv);
}

static NATIVE(host_date_now) {
    return JS_NewInt64(js, runtime_date_now(runtime_of(js)));
}

static NATIVE(host_uptime) {
    return JS_NewInt64(js, runtime_uptime_ms(runtime_of(js)));
}

static NATIVE(host_defers_listeners) {
    return JS_NewBool(js, runtime_defers_listeners(runtime_of(js)));
}

static NATIVE(host_postpones_close) {
    return JS_NewBool(js, runtime_postpones_close(runtime_of(js)));
}

static NATIVE(host_new_serial) {
    return JS_NewInt64(js, engine_new_serial(js));
}

void process_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("programTick", 1, next_tick),
        JS_CFUNC_DEF("nextTick", 1, own_tick),
        JS_CFUNC_DEF("labelEvent", 1, label_event),
        JS_CFUNC_DEF("disownTimer", 0, disown_timer),
        JS_CFUNC_DEF("exit", 0, host_exit),
        JS_CGETSET_DEF("exitCode", get_exit_code, set_exit_code),
        JS_CGETSET_DEF("folder", get_folder, NULL),
        JS_CFUNC_DEF("write", 1, host_write),
        JS_CFUNC_DEF("writeAsConsole", 1, host_write_as_console),
        JS_CFUNC_DEF("writeError", 1, host_write_error),
        JS_CFUNC_DEF("now", 0, host_date_now),
        JS_CFUNC_DEF("uptime", 0, host_uptime),
        JS_CFUNC_DEF("defersListeners", 0, host_defers_listeners),
        JS_CFUNC_DEF("postponesClose", 0, host_postpones_close),
        JS_CFUNC_DEF("newSerial", 0, host_new_serial),
    };
    Engine *engine = engine_of(js);
    define_all(js, engine->host, HOST);
    define_builtin(js, engine->host, "mainFile", JS_NewString(js, engine->source));
}
