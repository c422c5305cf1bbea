#include "javascript/timers.h"

#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/guard.h"
#include "javascript/process.h"
#include "loop/chance.h"
#include "loop/immediates.h"
#include "loop/timers.h"

/* Each object owns its Timer or Immediate. The callback holds the object, as its `this`, so that
 * lasts as long as the runtime needs it. */
static JSClassID timeout_class, immediate_class; // set once, while loading

typedef struct {
    Timer timer;
    int64_t id; // 0 until the program asks
    int count;
    JSValue values[]; // the function and its arguments, kept for refresh()
} Timeout;

static void mark_timeout(JSRuntime *machine, JSValueConst object, JS_MarkFunc *mark) {
    Timeout *timeout = JS_GetOpaque(object, timeout_class);
    for (int i = 0; timeout && i < timeout->count; i++) {
        JS_MarkValue(machine, timeout->values[i], mark);
    }
}

static void free_timeout(JSRuntime *machine, JSValue object) {
    Timeout *timeout = JS_GetOpaque(object, timeout_class);
    for (int i = 0; i < timeout->count; i++) {
        JS_FreeValueRT(machine, timeout->values[i]);
    }
    heap_free(timeout);
}

static Callback timeout_callback(JSContext *js, JSValueConst object, Timeout *timeout) {
    return callback_new(js, timeout->values[0], object, timeout->count - 1, timeout->values + 1);
}

static JSValue set_timer(JSContext *js, G_GNUC_UNUSED JSValueConst self, int argc,
                         JSValueConst *argv, int repeats) {
    double delay = 0;
    if (!JS_IsFunction(js, argv[0])) {
        return throw_bad_callback(js, argv[0]);
    }
    if (JS_ToFloat64(js, &delay, argv[1]) < 0) {
        return JS_EXCEPTION;
    }
    if (!JS_IsUndefined(argv[1]) && !(delay >= 0 && delay <= INT32_MAX)) {
        process_would_warn(js, "a delay that is out of range");
    }
    int count = MAX(argc - 1, 1);
    Timeout *timeout = heap_alloc0(sizeof(Timeout) + (size_t)count * sizeof(JSValue));
    timeout->count = count;
    for (int i = 0; i < count; i++) {
        timeout->values[i] = JS_DupValue(js, argv[i == 0 ? 0 : i + 1]);
    }
    JSValue object = JS_NewObjectClass(js, (int)timeout_class);
    JS_SetOpaque(object, timeout);
    timer_start(runtime_of(js), &timeout->timer, timeout_callback(js, object, timeout), delay,
                repeats);
    return object;
}

static NATIVE(clear_timer) {
    JSValue object = JS_DupValue(js, argv[0]);
    if (JS_IsNumber(object) || JS_IsString(object)) {
        JSAtom id = JS_ValueToAtom(js, object);
        JS_FreeValue(js, object);
        object = JS_GetProperty(js, engine_of(js)->timers, id);
        JS_FreeAtom(js, id);
    }
    Timeout *timeout = JS_GetOpaque(object, timeout_class);
    if (timeout) {
        timer_clear(runtime_of(js), &timeout->timer);
    }
    JS_FreeValue(js, object);
    return JS_UNDEFINED;
}

static NATIVE(timeout_close) {
    clear_timer(js, self, 1, &self);
    return JS_DupValue(js, self);
}

static NATIVE(timeout_refresh) {
    Timeout *timeout = JS_GetOpaque2(js, self, timeout_class);
    if (!timeout) {
        return JS_EXCEPTION;
    }
    if (!timeout->timer.cleared) {
        timer_refresh(runtime_of(js), &timeout->timer, timeout_callback(js, self, timeout));
    }
    return JS_DupValue(js, self);
}

static NATIVE(timeout_id) {
    Timeout *timeout = JS_GetOpaque2(js, self, timeout_class);
    if (!timeout) {
        return JS_EXCEPTION;
    }
    if (!timeout->id) {
        enum { FEW = 100000 }; // Node's ids are small, and a program must not be able to tell
        int64_t serial = engine_new_serial(js);
        timeout->id = runtime_quirk(runtime_of(js)) ? serial % FEW + 1 : serial;
        JS_SetPropertyInt64(js, engine_of(js)->timers, timeout->id, JS_DupValue(js, self));
    }
    return JS_NewInt64(js, timeout->id);
}

static void free_immediate(G_GNUC_UNUSED JSRuntime *machine, JSValue object) {
    heap_free(JS_GetOpaque(object, immediate_class));
}

static NATIVE(set_immediate) {
    if (!JS_IsFunction(js, argv[0])) {
        return throw_bad_callback(js, argv[0]);
    }
    Immediate *immediate = heap_new(Immediate);
    JSValue object = JS_NewObjectClass(js, (int)immediate_class);
    JS_SetOpaque(object, immediate);
    immediate_start(runtime_of(js), immediate,
                    callback_new(js, argv[0], object, argc - 1, argv + 1));
    return object;
}

static NATIVE(clear_immediate) {
    Immediate *immediate = JS_GetOpaque(argv[0], immediate_class);
    if (immediate) {
        immediate_clear(runtime_of(js), immediate);
    } else if (JS_ToBool(js, argv[0])) { // Node damages its own lists
        refuse_unsupported(js, "clearImmediate of anything but an immediate");
    }
    return JS_UNDEFINED;
}

static JSValue set_ref(JSContext *js, JSValueConst self, G_GNUC_UNUSED int argc,
                       G_GNUC_UNUSED JSValueConst *argv, int has_ref) {
    Timeout *timeout = JS_GetOpaque(self, timeout_class);
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    if (timeout) {
        timer_set_ref(runtime_of(js), &timeout->timer, has_ref);
    } else if (immediate) {
        immediate_set_ref(runtime_of(js), immediate, has_ref);
    }
    return JS_DupValue(js, self);
}

static NATIVE(has_ref) {
    Timeout *timeout = JS_GetOpaque(self, timeout_class);
    Immediate *immediate = JS_GetOpaque(self, immediate_class);
    return JS_NewBool(js, timeout ? timeout->timer.has_ref
                                  : immediate && immediate->pending && immediate->has_ref);
}

static NATIVE(refuse_construction) {
    refuse_unsupported(js, "calling a timer's constructor");
}

static JSValueConst define_class(JSContext *js, JSClassID *id, const JSClassDef *definition) {
    static const JSCFunctionListEntry METHODS[] = {
        JS_CFUNC_MAGIC_DEF("ref", 0, set_ref, true),
        JS_CFUNC_MAGIC_DEF("unref", 0, set_ref, false),
        JS_CFUNC_DEF("hasRef", 0, has_ref),
    };
    JSValueConst prototype = class_new(js, id, definition);
    define_all(js, prototype, METHODS);
    define_builtin(js, prototype, "constructor",
                   JS_NewCFunction(js, refuse_construction, definition->class_name, 0));
    guard_internals(js, prototype, definition->class_name);
    return prototype;
}

void timers_install(JSContext *js) {
    static const JSCFunctionListEntry TIMEOUT_METHODS[] = {
        JS_CFUNC_DEF("refresh", 0, timeout_refresh),
        JS_CFUNC_DEF("close", 0, timeout_close),
        JS_CFUNC_DEF("[Symbol.toPrimitive]", 0, timeout_id),
    };
    static const JSCFunctionListEntry FUNCTIONS[] = {
        JS_CFUNC_MAGIC_DEF("setTimeout", 2, set_timer, false),
        JS_CFUNC_MAGIC_DEF("setInterval", 2, set_timer, true),
        JS_CFUNC_DEF("setImmediate", 1, set_immediate),
        JS_CFUNC_DEF("clearTimeout", 1, clear_timer),
        JS_CFUNC_DEF("clearInterval", 1, clear_timer),
        JS_CFUNC_DEF("clearImmediate", 1, clear_immediate),
    };
    JSClassDef timeout = {"Timeout", .finalizer = free_timeout, .gc_mark = mark_timeout};
    JSClassDef immediate = {"Immediate", .finalizer = free_immediate};
    define_all(js, define_class(js, &timeout_class, &timeout), TIMEOUT_METHODS);
    define_class(js, &immediate_class, &immediate);

    JSValue global = JS_GetGlobalObject(js);
    JSValueConst host = engine_of(js)->host; // out of reach of the program's assignments
    define_all(js, host, FUNCTIONS);
    for (size_t i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
        const char *name = FUNCTIONS[i].name;
        JS_SetPropertyStr(js, global, name, JS_GetPropertyStr(js, host, name));
    }
    JS_FreeValue(js, global);
}
