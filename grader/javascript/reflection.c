#include "javascript/reflection.h"

#include "javascript/guard.h"
#include "javascript/place.h"

/* The global object, an emitter, or anything with a guard behind it. */
static bool is_of_node(JSContext *js, JSValueConst value) {
    JSValue global = JS_GetGlobalObject(js);
    bool found = JS_StrictEq(js, value, global);
    JS_FreeValue(js, global);
    JSAtom of_emitter = JS_NewAtom(js, "_eventsCount");
    JSValue link = JS_DupValue(js, value);
    while (!found && JS_IsObject(link) && !is_proxy(js, link)) {
        found = is_guard(link) || JS_GetOwnProperty(js, NULL, link, of_emitter) > 0;
        JSValue behind = JS_GetPrototype(js, link);
        JS_FreeValue(js, link);
        link = behind;
    }
    JS_FreeValue(js, link);
    JS_FreeAtom(js, of_emitter);
    return found;
}

static CLOSURE(list_keys) {
    if (is_of_node(js, argv[0]) && !is_called_by_library(js)) {
        refuse_unsupported(js, "listing the keys of one of Node's own objects");
    }
    return JS_Call(js, held[0], self, argc, argv);
}

/* `held` is the object whose getter is hidden, the property, and the feature's name. */
static CLOSURE(get_for_library) {
    if (!is_called_by_library(js)) {
        refuse_unsupported(js, text_of(js, JS_DupValue(js, held[2])));
    }
    JSValue behind = JS_GetPrototype(js, held[0]);
    JSAtom name = JS_ValueToAtom(js, held[1]);
    JSValue value = JS_GetPropertyInternal(js, behind, name, self, false);
    JS_FreeAtom(js, name);
    JS_FreeValue(js, behind);
    return value;
}

static NATIVE(host_keep_from_programs) {
    JSAtom name = JS_ValueToAtom(js, argv[1]);
    JS_DefinePropertyGetSet(js, argv[0], name,
                            JS_NewCFunctionData(js, get_for_library, 0, 0, 3, argv), JS_UNDEFINED,
                            JS_PROP_CONFIGURABLE);
    JS_FreeAtom(js, name);
    return JS_UNDEFINED;
}

static void prepare_function(JSContext *js, JSValueConst function, JSAtom key) {
    JSAtom length = JS_NewAtom(js, "length");
    JS_DeleteProperty(js, function, length, 0); // which leaves that of Function.prototype
    JS_FreeAtom(js, length);
    JSValue name = JS_GetPropertyStr(js, function, "name");
    if (!JS_ToBool(js, name)) {
        JS_DefinePropertyValueStr(js, function, "name", JS_AtomToString(js, key),
                                  JS_PROP_CONFIGURABLE);
    }
    JS_FreeValue(js, name);
}

void reflection_prepare(JSContext *js, JSValueConst exports) {
    JSPropertyEnum *members = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &members, &count, exports, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY);
    for (uint32_t i = 0; i < count; i++) {
        JSPropertyDescriptor member;
        JS_GetOwnProperty(js, &member, exports, members[i].atom);
        if (JS_IsFunction(js, member.value)) {
            prepare_function(js, member.value, members[i].atom);
        }
        JS_FreeValue(js, member.value);
        JS_FreeValue(js, member.getter);
        JS_FreeValue(js, member.setter);
    }
    JS_FreePropertyEnum(js, members, count);
}

void reflection_install(JSContext *js) {
    static const char *const LISTERS[] = {"keys",
                                          "values",
                                          "entries",
                                          "getOwnPropertyNames",
                                          "getOwnPropertySymbols",
                                          "getOwnPropertyDescriptors"};
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("keepFromPrograms", 3, host_keep_from_programs)};
    define_all(js, engine_of(js)->host, HOST);
    for (size_t i = 0; i < G_N_ELEMENTS(LISTERS); i++) {
        wrap_builtin(js, "Object", LISTERS[i], list_keys);
    }
    wrap_builtin(js, "Reflect", "ownKeys", list_keys);
    JSValue prototype = global_at(js, "Function.prototype");
    forbid_feature(js, prototype, "length", "reading the length of one of Node's own functions");
    JS_FreeValue(js, prototype);
}
