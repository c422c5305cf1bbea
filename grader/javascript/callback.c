#include "javascript/callback.h"

#include "javascript/process.h"

enum { FUNCTION, SELF, FIRST_ARGUMENT };

typedef struct {
    JSContext *js;
    int holders; // the runtime, and a run in progress: a callback may cancel itself
    int count;
    JSValue values[];
} Call;

static void release(void *data) {
    Call *call = data;
    if (--call->holders == 0) {
        for (int i = 0; i < call->count; i++) {
            JS_FreeValue(call->js, call->values[i]);
        }
        heap_free(call);
    }
}

static Outcome run(void *data) {
    Call *call = data;
    JSContext *js = call->js;
    call->holders++;
    JSValue result = JS_Call(js, call->values[FUNCTION], call->values[SELF],
                             call->count - FIRST_ARGUMENT, call->values + FIRST_ARGUMENT);
    release(call);
    return outcome_of(js, result);
}

Callback callback_new(JSContext *js, JSValueConst function, JSValueConst self, int argc,
                      JSValueConst *argv) {
    int count = FIRST_ARGUMENT + argc;
    Call *call = heap_alloc(sizeof(Call) + (size_t)count * sizeof(JSValue));
    *call = (Call){.js = js, .holders = 1, .count = count};
    call->values[FUNCTION] = JS_DupValue(js, function);
    call->values[SELF] = JS_DupValue(js, self);
    for (int i = 0; i < argc; i++) {
        call->values[FIRST_ARGUMENT + i] = JS_DupValue(js, argv[i]);
    }
    return (Callback){run, release, call};
}

Outcome outcome_of(JSContext *js, JSValue result) {
    if (!JS_IsException(result)) {
        JS_FreeValue(js, result);
        return RETURNED;
    }
    process_uncaught(js, JS_GetException(js), "uncaughtException", engine_of(js)->throw_line);
    return THREW;
}
