#include "javascript/promises.h"

#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/guard.h"
#include "javascript/process.h"
#include "javascript/versions.h"
#include "loop/rejections.h"

/* Jobs. The engine's queue can hold only values, so the callbacks wait here, in the same order. */

typedef struct Job {
    struct Job *next;
    Callback callback;
} Job;

static JSValue run_oldest(JSContext *js, G_GNUC_UNUSED int argc, G_GNUC_UNUSED JSValueConst *argv) {
    Engine *engine = engine_of(js);
    Job job = *engine->first_job;
    heap_free(engine->first_job);
    engine->first_job = job.next;
    engine->last_job = job.next ? engine->last_job : NULL;
    job.callback.run(job.callback.data);
    callback_release(job.callback);
    return JS_UNDEFINED;
}

void promises_queue_job(void *js, Callback callback) {
    Engine *engine = engine_of(js);
    Job *job = heap_new(Job);
    job->callback = callback;
    *(engine->first_job ? &engine->last_job->next : &engine->first_job) = job;
    engine->last_job = job;
    JS_EnqueueJob(js, run_oldest, 0, NULL);
}

bool promises_have_job(void *js) {
    return JS_IsJobPending(JS_GetRuntime(js));
}

void promises_run_job(void *js) {
    JSContext *where = NULL;
    if (JS_ExecutePendingJob(JS_GetRuntime(js), &where) < 0) {
        outcome_of(js, JS_EXCEPTION);
    }
}

static NATIVE(queue_microtask) {
    if (!JS_IsFunction(js, argv[0])) {
        return throw_bad_callback(js, argv[0]);
    }
    runtime_queue_job(runtime_of(js), "queueMicrotask",
                      callback_new(js, argv[0], JS_UNDEFINED, 0, NULL));
    return JS_UNDEFINED;
}

/* Reactions. Each is wrapped, traced or not, so that both kinds of run do the same work. */

typedef enum { FULFILLED, REJECTED, CAUGHT } Reaction;

static CLOSURE(react) {
    int line = JS_VALUE_GET_INT(held[1]);
    if (line) {
        runtime_label_job(runtime_of(js), magic == CAUGHT ? "catch" : "then", line);
    }
    if (magic != FULFILLED) {
        error_screen(js, argv[0]);
    }
    return JS_Call(js, held[0], JS_UNDEFINED, 1, argv);
}

static JSValue wrap(JSContext *js, JSValueConst handler, Reaction reaction, int line) {
    JSValue held[] = {handler, JS_NewInt32(js, line)};
    return JS_IsFunction(js, handler) ? JS_NewCFunctionData(js, react, 1, (int)reaction, 2, held)
                                      : JS_UNDEFINED;
}

static NATIVE(then) {
    int line = runtime_is_tracing(runtime_of(js)) ? line_of_call(js) : 0;
    JSValue handlers[] = {wrap(js, argv[0], FULFILLED, line),
                          wrap(js, argv[1], JS_IsUndefined(argv[0]) ? CAUGHT : REJECTED, line)};
    JSValue derived = JS_Call(js, engine_of(js)->then, self, 2, handlers);
    JS_FreeValue(js, handlers[0]);
    JS_FreeValue(js, handlers[1]);
    return derived;
}

/* Rejections */

typedef struct Rejected {
    struct Rejected *older;
    JSContext *js;
    JSValue promise;
    Rejection *rejection;
    int line;
    int holders; // one for each of the two reports
} Rejected;

static bool looks_like_error(JSContext *js, JSValueConst reason) {
    JSAtom stack = JS_NewAtom(js, "stack");
    bool has_stack = JS_IsObject(reason) && JS_GetOwnProperty(js, NULL, reason, stack) > 0;
    JS_FreeAtom(js, stack);
    return has_stack;
}

static JSValue wrap_reason(JSContext *js, JSValue reason) {
    if (looks_like_error(js, reason)) {
        return reason;
    }
    char *what = error_text(js, reason);
    JSValue error = error_with_code(js, "Error", "ERR_UNHANDLED_REJECTION", what);
    JS_DefinePropertyValueStr(js, error, "name", JS_NewString(js, "UnhandledPromiseRejection"),
                              JS_PROP_C_W_E);
    if (JS_IsObject(reason) || JS_IsSymbol(reason)) {
        forbid_feature(js, error, "message",
                       "reading the message that Node makes for an unhandled rejection with an "
                       "object or a symbol");
    } else {
        char *message = heap_printf(
            "This error originated either by throwing inside of an async function without a catch "
            "block, or by rejecting a promise which was not handled with .catch(). The promise "
            "rejected with the reason \"%s\".",
            what);
        define_builtin(js, error, "message", JS_NewString(js, message));
        heap_free(message);
    }
    forbid_feature(js, error, "stack",
                   "printing the error that Node makes of a rejection's reason");
    heap_free(what);
    JS_FreeValue(js, reason);
    return error;
}

static Outcome report_unhandled(void *data) {
    Rejected rejected = *(Rejected *)data; // a listener may handle the promise, which frees `data`
    JSContext *js = rejected.js;
    JSValue promise = JS_DupValue(js, rejected.promise);
    JSValue reason = JS_PromiseResult(js, promise);
    JSValue heard = process_emit(js, "unhandledRejection", reason, promise);
    JS_FreeValue(js, promise);
    if (JS_IsException(heard) || JS_ToBool(js, heard)) {
        JS_FreeValue(js, reason);
        return outcome_of(js, heard);
    }
    process_uncaught(js, wrap_reason(js, reason), "unhandledRejection", rejected.line);
    return RETURNED;
}

static Outcome report_handled(void *data) {
    Rejected *rejected = data;
    JSContext *js = rejected->js;
    JSValue heard = process_emit(js, "rejectionHandled", rejected->promise, JS_UNDEFINED);
    if (!JS_IsException(heard) && !JS_ToBool(js, heard)) {
        process_would_warn(js, "a rejection that is handled late");
    }
    return outcome_of(js, heard);
}

static void release_rejected(void *data) {
    Rejected *rejected = data;
    if (--rejected->holders == 0) {
        JS_FreeValue(rejected->js, rejected->promise);
        heap_free(rejected);
    }
}

static void mark_handled(JSContext *js, Rejected **link) {
    Rejected *rejected = *link;
    *link = rejected->older;
    rejection_handled(runtime_of(js), rejected->rejection,
                      (Callback){report_handled, release_rejected, rejected});
}

static void on_rejection(JSContext *js, JSValueConst promise, JSValueConst reason, JS_BOOL handled,
                         G_GNUC_UNUSED void *unused) {
    Engine *engine = engine_of(js);
    if (handled) { // nearly always the newest
        Rejected **link = &engine->rejected;
        while (*link && !JS_SameValue(js, (*link)->promise, promise)) {
            link = &(*link)->older;
        }
        if (*link) {
            mark_handled(js, link);
        }
        return;
    }
    error_screen(js, reason);
    int line = JS_IsError(js, reason) ? 0 : line_of_call(js);
    engine->throw_line = line ? line : engine->throw_line; // a job only passes a rejection on
    Rejected *rejected = heap_new(Rejected);
    *rejected = (Rejected){.older = engine->rejected,
                           .js = js,
                           .holders = 2,
                           .promise = JS_DupValue(js, promise),
                           .line = engine->throw_line};
    engine->rejected = rejected;
    rejected->rejection =
        rejection_track(engine->runtime, (Callback){report_unhandled, release_rejected, rejected});
}

/* The main module. Node's loader passes its rejection through several promises of its own. */

static JSValue pass_on(JSContext *js, G_GNUC_UNUSED int argc, JSValueConst *argv) {
    int generations = JS_VALUE_GET_INT(argv[1]);
    if (generations > 0) {
        JS_EnqueueJob(js, pass_on, 2, (JSValue[]){argv[0], JS_NewInt32(js, generations - 1)});
    } else {
        process_uncaught(js, JS_DupValue(js, argv[0]), "unhandledRejection",
                         engine_of(js)->throw_line);
    }
    return JS_UNDEFINED;
}

static NATIVE(on_module_threw) {
    JSValue generations = JS_NewInt32(js, version_of(js)->module_throw_jobs - 1);
    return pass_on(js, 2, (JSValue[]){argv[0], generations});
}

void promises_watch_module(JSContext *js, JSValue evaluation) {
    Engine *engine = engine_of(js);
    engine->evaluation = evaluation;
    JSValue handlers[] = {JS_UNDEFINED, JS_NewCFunction(js, on_module_threw, "", 1)};
    JS_FreeValue(js, JS_Call(js, engine->then, evaluation, 2, handlers));
    JS_FreeValue(js, handlers[1]);
}

/* The engine runs a module's body as an async function, and drops that function's promise. */
JSValue promises_evaluate_module(JSContext *js, JSValue module) {
    Engine *engine = engine_of(js);
    const Rejected *before = engine->rejected;
    JSValue evaluation = JS_EvalFunction(js, module);
    if (JS_PromiseState(js, evaluation) != JS_PROMISE_REJECTED) {
        return evaluation;
    }
    JSValue reason = JS_PromiseResult(js, evaluation);
    for (Rejected **link = &engine->rejected; *link && *link != before; link = &(*link)->older) {
        JSValue other = JS_PromiseResult(js, (*link)->promise);
        bool is_body = JS_SameValue(js, reason, other) &&
                       JS_VALUE_GET_PTR((*link)->promise) != JS_VALUE_GET_PTR(evaluation);
        JS_FreeValue(js, other);
        if (is_body) {
            mark_handled(js, link);
            break;
        }
    }
    JS_FreeValue(js, reason);
    return evaluation;
}

static NATIVE(host_promise_state) {
    int state = (int)JS_PromiseState(js, argv[0]);
    return state < 0 ? JS_UNDEFINED : JS_NewInt32(js, state);
}

static NATIVE(host_promise_result) {
    return JS_PromiseResult(js, argv[0]);
}

static NATIVE(host_has_jobs) {
    return JS_NewBool(js, promises_have_job(js));
}

void promises_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("hasJobs", 0, host_has_jobs),
        JS_CFUNC_DEF("promiseState", 1, host_promise_state),
        JS_CFUNC_DEF("promiseResult", 1, host_promise_result),
    };
    Engine *engine = engine_of(js);
    define_all(js, engine->host, HOST);
    JS_SetHostPromiseRejectionTracker(JS_GetRuntime(js), on_rejection, NULL);

    JSValue prototype = global_at(js, "Promise.prototype");
    engine->then = JS_GetPropertyStr(js, prototype, "then");
    define_builtin(js, prototype, "then", JS_NewCFunction(js, then, "then", 2));
    JS_FreeValue(js, prototype);

    JSValue global = JS_GetGlobalObject(js);
    JS_SetPropertyStr(js, global, "queueMicrotask",
                      JS_NewCFunction(js, queue_microtask, "queueMicrotask", 1));
    JS_FreeValue(js, global);
}
