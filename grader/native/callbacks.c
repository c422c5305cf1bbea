#include "native/callbacks.h"

#include "native/process.h"

#include <setjmp.h>

typedef struct Catcher {
    sigjmp_buf landing;
    const char *volatile message;
} Catcher;

static struct lg_handler ordinary(lg_callback *callback) {
    return (struct lg_handler){LG_SHAPE_ORDINARY, (void (*)(void))callback};
}

Closure closure_of_callback(int line, lg_callback *callback, const void *arg) {
    Closure closure = closure_of_handler(line, ordinary(callback), arg);
    native_expect_lasting(arg);
    return closure;
}

Closure closure_of_handler(int line, struct lg_handler handler, const void *arg) {
    native_expect_given(line, handler.function, "the callback");
    if (handler.shape < LG_SHAPE_ORDINARY || handler.shape > LG_SHAPE_RETURNS_PROMISE) {
        native_refuse("the callback has the wrong type; declare it as `void f(void *arg)`, "
                      "`void f(const char *value, void *arg)`, `void f(void *value, void *arg)` "
                      "or `void *f(void *value, void *arg)`");
    }
    return (Closure){handler.function, (void *)arg, handler.shape, line};
}

static void *call_by_shape(Closure closure, int error, void *value) {
    void (*function)(void) = closure.function;
    switch (closure.shape) {
    case LG_SHAPE_RETURNS_VALUE:
        return ((void *(*)(void *, void *))function)(value, closure.arg);
    case LG_SHAPE_RETURNS_PROMISE:
        return ((Promise * (*)(void *, void *)) function)(value, closure.arg);
    case LG_SHAPE_ORDINARY:
        ((lg_callback *)function)(closure.arg);
        break;
    case LG_SHAPE_VALUE:
        ((void (*)(void *, void *))function)(value, closure.arg);
        break;
    case LG_SHAPE_TEXT:
        ((void (*)(const char *, void *))function)(value, closure.arg);
        break;
    case LG_SHAPE_ERROR:
        ((void (*)(int, void *))function)(error, closure.arg);
        break;
    case LG_SHAPE_ERROR_AND_TEXT:
        ((void (*)(int, const char *, void *))function)(error, value, closure.arg);
        break;
    case LG_SHAPE_ERROR_AND_STATS:
        ((void (*)(int, const struct lg_stats *, void *))function)(error, value, closure.arg);
        break;
    case LG_SHAPE_UNKNOWN:
        g_assert_not_reached();
    }
    return NULL;
}

Completion closure_call(Closure closure, int error, const void *value) {
    Catcher *outer = native.catcher;
    uintptr_t outer_top = native.stack_top;
    int outer_line = native.line;
    Catcher catcher;
    Completion completion;
    native.catcher = &catcher;
    native.stack_top = MAX(outer_top, (uintptr_t)__builtin_frame_address(0));
    native.line = closure.line; // `say` has no line of its own
    if (sigsetjmp(catcher.landing, false) == 0) {
        completion = (Completion){.value = call_by_shape(closure, error, (void *)value)};
    } else {
        completion = (Completion){.value = catcher.message, .line = native.line, .threw = true};
    }
    native.catcher = outer;
    native.stack_top = outer_top;
    native.line = outer_line;
    return completion;
}

typedef struct {
    Closure closure;
    const void *value;
} Deferred;

static Outcome run_deferred(void *data) {
    const Deferred *deferred = data;
    return process_finish_callback(closure_call(deferred->closure, 0, deferred->value));
}

Callback closure_callback(Closure closure, const void *value) {
    Deferred *deferred = heap_new(Deferred);
    *deferred = (Deferred){closure, value};
    return (Callback){run_deferred, heap_free, deferred};
}

void native_throw(const char *message) {
    native.catcher->message = message;
    siglongjmp(native.catcher->landing, 1);
}

void lg_throw_error(int line, const char *format, ...) {
    native_expect_given(line, format, "the message");
    va_list arguments;
    va_start(arguments, format);
    char *message = heap_vprintf(format, arguments);
    va_end(arguments);
    native_throw(native_keep_text(message));
}

const char *lg_try_catch(int line, lg_callback *callback, const void *arg) {
    return closure_call(closure_of_handler(line, ordinary(callback), arg), 0, NULL).value;
}
