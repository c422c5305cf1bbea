#include "javascript/scenario.h"

#include "javascript/library.h"
#include "javascript/place.h"

#include <string.h>

/* A member of the scenario's import.meta; or a global, while nothing but the scenario is compiled.
 */
#define VOICE "__loopgradeVoice"

bool is_scenario_run(JSContext *js) {
    const Engine *engine = engine_of(js);
    return engine->student_file && !g_str_equal(engine->student_file, engine->source);
}

void scenario_install(JSContext *js, const char *student_file) {
    Engine *engine = engine_of(js);
    engine->student_file = student_file ? heap_printf("%s", student_file) : NULL;
}

/* The scenario's console */

const char *scenario_library_for(JSContext *js, const char *name) {
    return is_scenario_run(js) && g_str_equal(name, "console") ? "mute_console" : name;
}

/* Once the scenario is compiled, another file could be put at its path. */
const char *scenario_preamble(JSContext *js, const char *path, bool as_module) {
    const Engine *engine = engine_of(js);
    if (!is_scenario_run(js) || !JS_IsNull(engine->main) || !g_str_equal(path, engine->source)) {
        return "";
    }
    return as_module ? "const console = import.meta." VOICE "; "
                     : "for (const console of [" VOICE "]) ";
}

static JSValue evaluate_script(JSContext *js, const char *text, const char *path, int flags) {
    JSValue global = JS_GetGlobalObject(js);
    JSAtom name = JS_NewAtom(js, VOICE);
    JS_SetProperty(js, global, name, library_load(js, "console"));
    JSValue code = JS_Eval(js, text, strlen(text), path, flags);
    JS_DeleteProperty(js, global, name, 0);
    JS_FreeAtom(js, name);
    JS_FreeValue(js, global);
    return code;
}

/* A module's imports are compiled along with it, so it cannot use a global. */
JSValue scenario_evaluate(JSContext *js, const char *text, const char *path, int flags) {
    if (!(flags & JS_EVAL_TYPE_MODULE)) {
        return evaluate_script(js, text, path, flags);
    }
    JSValue code = JS_Eval(js, text, strlen(text), path, flags);
    if (!JS_IsException(code)) {
        JSValue meta = JS_GetImportMeta(js, JS_VALUE_GET_PTR(code));
        JS_DefinePropertyValueStr(js, meta, VOICE, library_load(js, "console"), 0);
        JS_FreeValue(js, meta);
    }
    return code;
}

/* Functions that stay as they are. Each becomes an accessor, whose value is in a box. */

enum { BOX, HOLDER, NAME, HELD };

static CLOSURE(get_guarded) {
    return JS_GetPropertyUint32(js, held[BOX], 0);
}

/* An object that only inherits the function may have one of its own, as ever. */
static CLOSURE(set_guarded) {
    if (!JS_StrictEq(js, self, held[HOLDER])) {
        JSAtom name = JS_ValueToAtom(js, held[NAME]);
        int done = JS_DefinePropertyValue(js, self, name, JS_DupValue(js, argv[0]), JS_PROP_C_W_E);
        JS_FreeAtom(js, name);
        return done < 0 ? JS_EXCEPTION : JS_UNDEFINED;
    }
    JSValue old = JS_GetPropertyUint32(js, held[BOX], 0);
    bool is_same = JS_StrictEq(js, old, argv[0]); // as with `Promise.any = Promise.any || ...`
    JS_FreeValue(js, old);
    if (!is_same && !is_called_by_library(js) && !is_called_from(js, engine_of(js)->source)) {
        refuse_here(js, "it replaces the built-in `%s`, which the scenario relies on",
                    text_of(js, JS_DupValue(js, held[NAME])));
    }
    JS_SetPropertyUint32(js, held[BOX], 0, JS_DupValue(js, argv[0]));
    return JS_UNDEFINED;
}

static void guard_member(JSContext *js, JSValueConst holder, JSAtom name) {
    JSPropertyDescriptor member;
    if (JS_GetOwnProperty(js, &member, holder, name) <= 0) {
        return;
    }
    if (JS_IsObject(member.value) && member.flags & JS_PROP_CONFIGURABLE) {
        JSValue held[HELD] = {JS_NewArray(js), holder, JS_AtomToValue(js, name)};
        JS_SetPropertyUint32(js, held[BOX], 0, JS_DupValue(js, member.value));
        JS_DefinePropertyGetSet(js, holder, name,
                                JS_NewCFunctionData(js, get_guarded, 0, 0, 1, held),
                                JS_NewCFunctionData(js, set_guarded, 1, 0, HELD, held),
                                member.flags & JS_PROP_ENUMERABLE);
        JS_FreeValue(js, held[BOX]);
        JS_FreeValue(js, held[NAME]);
    }
    JS_FreeValue(js, member.value);
    JS_FreeValue(js, member.getter);
    JS_FreeValue(js, member.setter);
}

/* Printing an object reads `constructor` as a plain value. */
static void guard_members(JSContext *js, JSValueConst holder) {
    JSAtom constructor = JS_NewAtom(js, "constructor");
    JSPropertyEnum *members = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &members, &count, holder, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].atom != constructor) {
            guard_member(js, holder, members[i].atom);
        }
    }
    JS_FreePropertyEnum(js, members, count);
    JS_FreeAtom(js, constructor);
}

void scenario_guard_globals(JSContext *js) {
    static const char *const HOLDERS[] = {"Promise", "Promise.prototype", "JSON",
                                          "Array.prototype"};
    static const char *const GLOBALS[] = {"setTimeout",     "setInterval",   "setImmediate",
                                          "clearTimeout",   "clearInterval", "clearImmediate",
                                          "queueMicrotask", "Promise",       "JSON"};
    if (!is_scenario_run(js)) {
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(HOLDERS); i++) {
        JSValue holder = global_at(js, HOLDERS[i]);
        guard_members(js, holder);
        JS_FreeValue(js, holder);
    }
    JSValue global = JS_GetGlobalObject(js);
    for (size_t i = 0; i < G_N_ELEMENTS(GLOBALS); i++) {
        JSAtom name = JS_NewAtom(js, GLOBALS[i]);
        guard_member(js, global, name);
        JS_FreeAtom(js, name);
    }
    JS_FreeValue(js, global);
}

void scenario_guard_library(JSContext *js, const char *name, JSValueConst exports) {
    static const char *const GUARDED[] = {"fs",     "fs_promises",     "http", "net", "process",
                                          "timers", "timers_promises", NULL};
    if (is_scenario_run(js) && g_strv_contains(GUARDED, name)) {
        guard_members(js, exports);
    }
}
