#include "javascript/reflection.h"

#include "javascript/guard.h"
#include "javascript/library.h"
#include "javascript/place.h"

static bool is_emitter_prototype(JSContext *js, JSValueConst value) {
    JSAtom mark = JS_NewAtom(js, "_eventsCount");
    bool has_mark =
        JS_IsObject(value) && !is_proxy(js, value) && JS_GetOwnProperty(js, NULL, value, mark) > 0;
    JS_FreeAtom(js, mark);
    return has_mark;
}

/* The global object, an emitter, or anything with a guard behind it. */
static bool is_of_node(JSContext *js, JSValueConst value) {
    JSValue global = JS_GetGlobalObject(js);
    bool found = JS_StrictEq(js, value, global);
    JS_FreeValue(js, global);
    JSValue link = JS_DupValue(js, value);
    while (!found && JS_IsObject(link) && !is_proxy(js, link)) {
        found = is_guard(link) || is_emitter_prototype(js, link);
        JSValue behind = JS_GetPrototype(js, link);
        JS_FreeValue(js, link);
        link = behind;
    }
    JS_FreeValue(js, link);
    return found;
}

void reflection_screen_keys(JSContext *js, JSValueConst value) {
    if (is_of_node(js, value) && !is_called_by_library(js)) {
        refuse_unsupported(js, "listing the keys of one of Node's own objects");
    }
}

static CLOSURE(list_keys) {
    reflection_screen_keys(js, argv[0]);
    return JS_Call(js, held[0], self, argc, argv);
}

static CLOSURE(copy_keys) {
    for (int i = 1; i < argc; i++) {
        if (!is_emitter_prototype(js, argv[i])) { // a mixin, which works as in Node
            reflection_screen_keys(js, argv[i]);
        }
    }
    return JS_Call(js, held[0], self, argc, argv);
}

/* Before we say that one of Node's objects lacks a key, its guard must have seen the key. */
static JSValue screen_answer(JSContext *js, JSValue has, JSValueConst object, JSValueConst key) {
    if (JS_IsBool(has) && !JS_ToBool(js, has) && JS_IsString(key) && is_of_node(js, object) &&
        !is_called_by_library(js)) {
        JSAtom name = JS_ValueToAtom(js, key);
        JS_HasProperty(js, object, name);
        JS_FreeAtom(js, name);
    }
    return has;
}

static CLOSURE(has_own) {
    return screen_answer(js, JS_Call(js, held[0], self, argc, argv), argv[0], argv[1]);
}

static CLOSURE(has_own_property) {
    return screen_answer(js, JS_Call(js, held[0], self, argc, argv), self, argv[0]);
}

static uint32_t count_keys(JSContext *js, JSValueConst object, int flags) {
    JSPropertyEnum *keys = NULL;
    uint32_t count = 0;
    if (JS_IsObject(object) && !is_proxy(js, object)) {
        JS_GetOwnPropertyNames(js, &keys, &count, object, JS_GPN_STRING_MASK | flags);
        JS_FreePropertyEnum(js, keys, count);
    }
    return count;
}

static CLOSURE(list_hidden_keys) {
    JSValue listed = list_keys(js, self, argc, argv, magic, held);
    if (JS_IsException(listed) || JS_IsArray(js, argv[0]) ||
        count_keys(js, argv[0], 0) == count_keys(js, argv[0], JS_GPN_ENUM_ONLY) ||
        is_called_by_library(js)) {
        return listed;
    }
    JSValue as_in_node = library_call(js, "own_keys", "asInNode", 2, (JSValue[]){argv[0], listed});
    JS_FreeValue(js, listed);
    return as_in_node;
}

static NATIVE(host_is_of_node) {
    return JS_NewBool(js, is_of_node(js, argv[0]));
}

static NATIVE(host_has_keys) {
    return JS_NewBool(js, count_keys(js, argv[0], JS_GPN_SYMBOL_MASK) > 0);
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
    static const char *const LISTERS[] = {"keys", "values", "entries", "getOwnPropertySymbols"};
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("keepFromPrograms", 3, host_keep_from_programs),
        JS_CFUNC_DEF("isOfNode", 1, host_is_of_node),
        JS_CFUNC_DEF("hasKeys", 1, host_has_keys),
    };
    define_all(js, engine_of(js)->host, HOST);
    for (size_t i = 0; i < G_N_ELEMENTS(LISTERS); i++) {
        wrap_builtin(js, "Object", LISTERS[i], list_keys);
    }
    wrap_builtin(js, "Object", "hasOwn", has_own);
    wrap_builtin(js, "Object.prototype", "hasOwnProperty", has_own_property);
    wrap_builtin(js, "Object", "assign", copy_keys);
    wrap_builtin(js, "Object", "getOwnPropertyNames", list_hidden_keys);
    wrap_builtin(js, "Object", "getOwnPropertyDescriptors", list_hidden_keys);
    wrap_builtin(js, "Reflect", "ownKeys", list_hidden_keys);
    JSValue prototype = global_at(js, "Function.prototype");
    forbid_feature(js, prototype, "length", "reading the length of one of Node's own functions");
    forbid_feature(js, prototype, "caller", "a function's `caller`");
    forbid_feature(js, prototype, "arguments", "a function's `arguments`");
    JS_FreeValue(js, prototype);
}
