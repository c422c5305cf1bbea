#include "javascript/arrays.h"

#include "javascript/library.h"
#include "javascript/place.h"

static const char *const SORTS[] = {"sort", "toSorted"};

/* In both, `held` is the engine's method, which serves where there is no comparator. */

static CLOSURE(sort_array) {
    if (is_proxy(js, self) && g_str_equal(SORTS[magic], "sort")) { // the engine omits some writes
        refuse_unsupported(js, "sorting a proxy in place");
    }
    if (!JS_IsFunction(js, argv[0]) || !JS_IsObject(self)) {
        return JS_Call(js, held[0], self, argc, argv);
    }
    return library_call(js, "sorting", SORTS[magic], 2, (JSValue[]){self, argv[0]});
}

static CLOSURE(sort_typed_array) {
    JSValue sorted = JS_Call(js, held[0], self, argc, argv);
    if (JS_IsException(sorted) || !JS_IsFunction(js, argv[0])) {
        return sorted;
    }
    JSValue result = library_call(js, "sorting", "confirmed", 2, (JSValue[]){sorted, argv[0]});
    JS_FreeValue(js, sorted);
    return result;
}

static void replace_sorts(JSContext *js, const char *path, JSCFunctionData *stand_in) {
    JSValue prototype = global_at(js, path);
    for (int i = 0; i < (int)G_N_ELEMENTS(SORTS); i++) {
        JSValue original = JS_GetPropertyStr(js, prototype, SORTS[i]);
        JSValue method = JS_NewCFunctionData(js, stand_in, 1, i, 1, &original);
        JS_DefinePropertyValueStr(js, method, "name", JS_NewString(js, SORTS[i]),
                                  JS_PROP_CONFIGURABLE);
        define_builtin(js, prototype, SORTS[i], method);
        JS_FreeValue(js, original);
    }
    JS_FreeValue(js, prototype);
}

static NATIVE(from_async) {
    JSValue arguments[] = {self, argv[0], argc > 1 ? argv[1] : JS_UNDEFINED,
                           argc > 2 ? argv[2] : JS_UNDEFINED};
    return library_call(js, "iteration", "fromAsync", G_N_ELEMENTS(arguments), arguments);
}

void arrays_install(JSContext *js) {
    define_builtin(js, engine_of(js)->host, "sort", global_at(js, "Array.prototype.sort"));
    replace_sorts(js, "Array.prototype", sort_array);
    replace_sorts(js, "Uint8Array.prototype.__proto__", sort_typed_array);

    JSValue array = global_at(js, "Array");
    define_builtin(js, array, "fromAsync", JS_NewCFunction(js, from_async, "fromAsync", 1));
    JS_FreeValue(js, array);
}
