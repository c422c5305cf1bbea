#include "javascript/scans.h"

#include <string.h>

enum { SHORT = 1000, SORTING_PASSES = 40 };

static const struct {
    const char *holder, *names;
    int passes;
} SCANS[] = {
    {"Array.prototype", "copyWithin fill includes indexOf lastIndexOf reverse splice unshift", 1},
    {"Array.prototype", "sort toSorted", SORTING_PASSES},
    {"Uint8Array.prototype.__proto__", "fill includes indexOf lastIndexOf reverse", 1},
    {"Uint8Array.prototype.__proto__", "sort toSorted", SORTING_PASSES},
    {"String.prototype", "includes indexOf lastIndexOf", 1},
};

/* `held` is the method and the class of each kind of array. Asking anything else for its length
 * could run the program's code. */
enum { METHOD, ARRAY, FIRST_TYPED, LAST_TYPED, HELD };

static bool has_plain_length(JSValueConst value, const JSValue *held) {
    int id = (int)JS_GetClassID(value);
    return JS_IsString(value) || id == JS_VALUE_GET_INT(held[ARRAY]) ||
           (id >= JS_VALUE_GET_INT(held[FIRST_TYPED]) && id <= JS_VALUE_GET_INT(held[LAST_TYPED]));
}

static CLOSURE(scan) {
    int64_t length = 0;
    if (has_plain_length(self, held) &&
        JS_ToInt64(js, &length, JS_GetPropertyStr(js, self, "length")) == 0 && length > SHORT) {
        runtime_count(runtime_of(js), EFFORT_ELEMENT, length * magic);
    }
    return JS_Call(js, held[METHOD], self, argc, argv);
}

/* The sample must not stay: while a typed array lived, equal states with Buffers merged less. */
static JSValue class_of(JSContext *js, const char *kind) {
    JSValue constructor = global_at(js, kind);
    JSValue sample = JS_CallConstructor(js, constructor, 0, NULL);
    JSValue id = JS_NewInt32(js, (int)JS_GetClassID(sample));
    JS_FreeValue(js, sample);
    JS_FreeValue(js, constructor);
    return id;
}

static void wrap(JSContext *js, JSValueConst holder, const char *name, int passes, JSValue *held) {
    held[METHOD] = JS_GetPropertyStr(js, holder, name);
    int length = JS_VALUE_GET_INT(JS_GetPropertyStr(js, held[METHOD], "length"));
    JSValue method = JS_NewCFunctionData(js, scan, 0, passes, HELD, held);
    JS_DefinePropertyValueStr(js, method, "name", JS_NewString(js, name), JS_PROP_CONFIGURABLE);
    JS_DefinePropertyValueStr(js, method, "length", JS_NewInt32(js, length), JS_PROP_CONFIGURABLE);
    define_builtin(js, holder, name, method);
    JS_FreeValue(js, held[METHOD]);
}

void scans_install(JSContext *js) {
    JSValue held[HELD] = {JS_UNDEFINED, class_of(js, "Array"), class_of(js, "Uint8ClampedArray"),
                          class_of(js, "Float64Array")};
    for (size_t i = 0; i < G_N_ELEMENTS(SCANS); i++) {
        JSValue holder = global_at(js, SCANS[i].holder);
        char *names = heap_printf("%s", SCANS[i].names);
        for (char *rest = names; rest;) {
            wrap(js, holder, strsep(&rest, " "), SCANS[i].passes, held);
        }
        heap_free(names);
        JS_FreeValue(js, holder);
    }
}
