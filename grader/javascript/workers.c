#include "javascript/workers.h"

#include "io/workers.h"
#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/javascript.h"
#include "javascript/library.h"
#include "javascript/sources.h"

static JSClassID worker_class; // set once, while loading

typedef struct {
    JSContext *js;
    JSValue function;
} Hearer;

static Outcome hear(void *data, WorkerEvent event, const char *text) {
    const Hearer *hearer = data;
    JSContext *js = hearer->js;
    JSValue arguments[] = {JS_NewString(js, worker_event_name(event)), JS_NewString(js, text)};
    JSValue result = JS_Call(js, hearer->function, JS_UNDEFINED, 2, arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return outcome_of(js, result);
}

static WorkerListener listener_of(JSContext *js, JSValueConst function) {
    Hearer *hearer = heap_new(Hearer);
    *hearer = (Hearer){js, JS_DupValue(js, function)};
    return (WorkerListener){hear, hearer};
}

static JSValue wrap(JSContext *js, Worker *worker) {
    JSValue handle = JS_NewObjectClass(js, (int)worker_class);
    JS_SetOpaque(handle, worker);
    JS_SetPropertyStr(js, handle, "id", JS_NewInt32(js, worker_id(worker)));
    return handle;
}

/* startWorker(file, the text of its start data, listener) */
static NATIVE(host_start_worker) {
    const char *path = source_resolve(js, "", text_of(js, JS_DupValue(js, argv[0])));
    heap_free(source_read(js, path)); // a missing file is refused at this line
    Worker *worker =
        worker_new(runtime_of(js), listener_of(js, argv[2]), text_of(js, JS_DupValue(js, argv[1])),
                   !g_str_equal(path, engine_of(js)->source));
    javascript_load(worker_thread(worker), path);
    worker_start(worker);
    return wrap(js, worker);
}

static NATIVE(host_join_parent) {
    Worker *worker = worker_of(runtime_of(js));
    worker_set_inner_listener(worker, listener_of(js, argv[0]));
    return wrap(js, worker);
}

typedef enum { POST, SET_STARTED, SET_REF, CLOSE, HOLD, EXPECT_ONLINE, TERMINATE } WorkerMethod;

static JSValue steer(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc, JSValueConst *argv,
                     int method) {
    Worker *worker = JS_GetOpaque(self, worker_class);
    Port *port = worker_port(worker, runtime_of(js));
    switch ((WorkerMethod)method) {
    case POST: {
        char *text = text_of(js, JS_DupValue(js, argv[0]));
        worker_post(worker, runtime_of(js), text);
        heap_free(text);
        break;
    }
    case SET_STARTED:
        port_set_started(port, JS_ToBool(js, argv[0]));
        break;
    case SET_REF:
        port_set_ref(port, JS_ToBool(js, argv[0]));
        break;
    case CLOSE:
        port_close(port);
        break;
    case HOLD:
        worker_set_ref(worker, JS_ToBool(js, argv[0]));
        break;
    case EXPECT_ONLINE:
        return JS_NewBool(js, worker_expect_online(worker));
    case TERMINATE:
        worker_terminate(worker);
        break;
    }
    return JS_UNDEFINED;
}

bool workers_put_off_throw(JSContext *js, JSValue thrown) {
    const Runtime *runtime = runtime_of(js);
    if (!engine_of(js)->is_in_script || !worker_of(runtime) || runtime_is_module(runtime)) {
        return false;
    }
    JS_FreeValue(js, library_call(js, "event_target", "throwOnTick", 1, &thrown));
    JS_FreeValue(js, thrown);
    return true;
}

void workers_note_crash(JSContext *js, JSValueConst thrown) {
    Worker *worker = worker_of(runtime_of(js));
    if (worker) {
        JSValue packed = library_call(js, "transit", "packThrown", 1, &thrown);
        if (JS_IsException(packed)) {
            refuse_exception(js);
        }
        worker_note_failure(worker, text_of(js, packed));
    }
}

void workers_install(JSContext *js) {
    static const JSCFunctionListEntry METHODS[] = {
        JS_CFUNC_MAGIC_DEF("post", 1, steer, POST),
        JS_CFUNC_MAGIC_DEF("setStarted", 1, steer, SET_STARTED),
        JS_CFUNC_MAGIC_DEF("setRef", 1, steer, SET_REF),
        JS_CFUNC_MAGIC_DEF("close", 0, steer, CLOSE),
        JS_CFUNC_MAGIC_DEF("hold", 1, steer, HOLD),
        JS_CFUNC_MAGIC_DEF("expectOnline", 0, steer, EXPECT_ONLINE),
        JS_CFUNC_MAGIC_DEF("terminate", 0, steer, TERMINATE),
    };
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("startWorker", 3, host_start_worker),
        JS_CFUNC_DEF("joinParent", 1, host_join_parent),
    };
    define_all(js, class_new(js, &worker_class, &(JSClassDef){.class_name = "Worker"}), METHODS);
    define_all(js, engine_of(js)->host, HOST);
    const Worker *worker = worker_of(runtime_of(js));
    if (worker) {
        define_builtin(js, engine_of(js)->host, "startData", JS_NewString(js, worker_data(worker)));
    }
}
