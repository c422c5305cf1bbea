#include "javascript/errors.h"

#include "javascript/guard.h"
#include "javascript/library.h"
#include "javascript/versions.h"
#include "javascript/wording.h"

#include <string.h>

static const char *const TYPES[] = {"Error",          "TypeError",   "RangeError", "ReferenceError",
                                    "AggregateError", "SyntaxError", "URIError",   "EvalError"};

static char *text_at(JSContext *js, JSValueConst object, const char *name) {
    return text_of(js, JS_GetPropertyStr(js, object, name));
}

static bool wants_no_frames(JSContext *js) {
    JSValue limit = global_at(js, "Error.stackTraceLimit");
    bool none = JS_StrictEq(js, limit, JS_NewInt32(js, 0));
    JS_FreeValue(js, limit);
    return none;
}

/* `held` is whether it has frames. */
static CLOSURE(read_stack) {
    return library_call(js, "stacks", "firstReading", 2, (JSValue[]){self, held[0]});
}

static void give_stack(JSContext *js, JSValueConst error, bool has_frames) {
    define_computed(js, error, "stack", read_stack,
                    JS_NewBool(js, has_frames && !wants_no_frames(js)));
}

/* An error that has a birthplace, the engine's backtrace, is fit for the program to see. */
static void adopt(JSContext *js, JSValueConst error, JSValue backtrace) {
    JS_DefinePropertyValue(js, error, engine_of(js)->birthplace, backtrace, 0);
    give_stack(js, error, true);
}

static void hide_message(JSContext *js, JSValueConst error, const char *message) {
    JS_DefinePropertyValue(js, error, engine_of(js)->own_message, JS_NewString(js, message),
                           JS_PROP_CONFIGURABLE);
    char *reason = heap_printf("the program reads the message of a built-in error (%s), which "
                               "Node words differently. Print its name or code, or throw an "
                               "Error of your own",
                               message);
    forbid(js, error, "message", reason);
    heap_free(reason);
}

static void screen_members(JSContext *js, JSValueConst aggregate) {
    JSValue members = JS_GetPropertyStr(js, aggregate, "errors");
    JSValue length = JS_GetPropertyStr(js, members, "length");
    for (int i = 0; i < JS_VALUE_GET_INT(length); i++) {
        JSValue member = JS_GetPropertyUint32(js, members, (uint32_t)i);
        error_screen(js, member);
        JS_FreeValue(js, member);
    }
    give_stack(js, aggregate, JS_VALUE_GET_INT(length) == 0); // else a job made it, not a script
    JS_FreeValue(js, members);
}

static bool needs_screening(JSContext *js, JSValueConst thrown) {
    return JS_IsError(js, thrown) &&
           !JS_GetOwnProperty(js, NULL, thrown, engine_of(js)->birthplace);
}

static void screen_overflow(JSContext *js, JSValueConst thrown, JSValue backtrace) {
    if (!engine_accepts_overflow(js)) {
        refuse("%s", place_say(place_in_backtrace(js, backtrace),
                               "the recursion is too deep for the stack's limit. Give it a base "
                               "case, or keep it to a few thousand calls"));
    }
    JSValue prototype = global_at(js, "RangeError.prototype");
    JS_SetPrototype(js, thrown, prototype);
    JS_FreeValue(js, prototype);
    define_builtin(js, thrown, "message", JS_NewString(js, "Maximum call stack size exceeded"));
    adopt(js, thrown, backtrace);
}

void error_screen(JSContext *js, JSValueConst thrown) {
    if (!needs_screening(js, thrown)) {
        return;
    }
    JSValue backtrace = JS_GetPropertyStr(js, thrown, "stack");
    char *type = text_at(js, thrown, "name");
    char *message = text_at(js, thrown, "message");
    if (g_str_equal(message, "stack overflow")) {
        heap_free(message);
        heap_free(type);
        screen_overflow(js, thrown, backtrace);
        return;
    }
    if (g_str_equal(type, "InternalError") || g_str_has_prefix(message, "too many arguments")) {
        refuse("%s: the program passed a limit of the engine. Make its data smaller",
               place_say(place_in_backtrace(js, backtrace), message));
    }
    if (backtrace_is_in_library(js, backtrace)) { // Node's own code may well not fail here
        refuse_unsupported_at(place_in_backtrace(js, backtrace),
                              heap_printf("this use of a function of Node's (%s)", message));
    }
    adopt(js, thrown, backtrace);
    char *translation = message_of_v8(js, message, backtrace);
    if (place_in_backtrace(js, backtrace).line == 0) {
        forbid_feature(js, thrown, "stack", "printing an error that the engine made in a job");
    }
    if (g_str_equal(type, "AggregateError")) { // only Promise.any makes one
        define_builtin(js, thrown, "message", JS_NewString(js, "All promises were rejected"));
        screen_members(js, thrown);
    } else if (translation) {
        define_builtin(js, thrown, "message", JS_NewString(js, translation));
    } else {
        hide_message(js, thrown, message);
    }
    heap_free(translation);
    heap_free(message);
    heap_free(type);
}

void error_screen_assignment(JSContext *js, JSValueConst thrown, const char *variable) {
    if (!needs_screening(js, thrown)) {
        return;
    }
    char *message = text_at(js, thrown, "message");
    char *of_constant = heap_printf("'%s' is read-only", variable);
    error_screen(js, thrown);
    if (g_str_equal(message, of_constant)) {
        define_builtin(js, thrown, "message", JS_NewString(js, "Assignment to constant variable."));
    }
    heap_free(of_constant);
    heap_free(message);
}

/* Stands in for a built-in constructor, so that the program's errors can be told from the
 * engine's. Under `new`, `self` is new.target. */
static CLOSURE(construct) {
    JSValueConst target = JS_IsConstructor(js, self) ? self : held[0];
    JSValue error = JS_CallConstructor2(js, held[0], target, argc, argv);
    if (!JS_IsException(error)) {
        adopt(js, error, JS_GetPropertyStr(js, error, "stack"));
    }
    return error;
}

static NATIVE(capture_stack_trace) {
    if (JS_IsObject(argv[0])) {
        give_stack(js, argv[0], true);
    }
    return JS_UNDEFINED;
}

JSValue error_with_code(JSContext *js, const char *type, const char *code, const char *message) {
    JSValue constructor = global_at(js, type);
    JSValue error = JS_CallConstructor(js, constructor, 0, NULL);
    JS_FreeValue(js, constructor);
    hide_message(js, error, message);
    JS_SetPropertyStr(js, error, "code", JS_NewString(js, code));
    return error;
}

JSValue throw_type_error(JSContext *js, JSValue message) {
    JSValue constructor = global_at(js, "TypeError");
    JSValue error = JS_CallConstructor(js, constructor, 1, &message);
    JS_FreeValue(js, constructor);
    JS_FreeValue(js, message);
    return JS_Throw(js, error);
}

JSValue throw_bad_callback(JSContext *js, JSValueConst callback) {
    JSValue arguments[] = {JS_NewString(js, "callback"), JS_NewString(js, "of type function"),
                           callback};
    JSValue error = library_call(js, "codes", "badType", G_N_ELEMENTS(arguments), arguments);
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    return JS_IsException(error) ? error : JS_Throw(js, error);
}

/* Calls JSON.parse or JSON.stringify. If the engine finds fault with the first argument,
 * `explainer` gives V8's words for that, or undefined. */
static JSValue call_json(JSContext *js, JSValueConst original, int argc, JSValueConst *argv,
                         const char *explainer) {
    JSValue result = JS_Call(js, original, JS_UNDEFINED, argc, argv);
    if (!JS_IsException(result)) {
        return result;
    }
    JSValue error = JS_GetException(js);
    if (needs_screening(js, error) && !JS_IsFunction(js, argv[1])) {
        JSValue facts[] = {argv[0], JS_GetPropertyStr(js, error, "message")};
        JSValue message = library_call(js, "json_errors", explainer, G_N_ELEMENTS(facts), facts);
        error_screen(js, error);
        if (JS_IsString(message)) {
            define_builtin(js, error, "message", JS_DupValue(js, message));
            JS_DeleteProperty(js, error, engine_of(js)->own_message, 0);
        }
        JS_FreeValue(js, message);
        JS_FreeValue(js, facts[1]);
    }
    return JS_Throw(js, error);
}

/* From Node 22 on, a reviver also gets the source of each value. */
static CLOSURE(revive) {
    JSValue context = JS_NewObject(js);
    guard(js, context, "a reviver's context");
    JSValue result = JS_Call(js, held[0], self, version_of(js)->number >= 22 ? 3 : 2,
                             (JSValue[]){argv[0], argv[1], context});
    JS_FreeValue(js, context);
    return result;
}

static CLOSURE(parse_json) {
    JSValue reviver = JS_IsFunction(js, argv[1])
                          ? JS_NewCFunctionData(js, revive, 2, 0, 1, argv + 1)
                          : JS_UNDEFINED;
    JSValue result = call_json(js, held[0], 2, (JSValue[]){argv[0], reviver}, "ofParse");
    JS_FreeValue(js, reviver);
    return result;
}

static CLOSURE(stringify_json) {
    return call_json(js, held[0], MAX(argc, 2), argv, "ofStringify");
}

static NATIVE(host_hide_message) {
    char *description = text_of(js, JS_DupValue(js, argv[1]));
    hide_message(js, argv[0], description);
    heap_free(description);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(host_screen) {
    error_screen(js, argv[0]);
    return JS_DupValue(js, argv[0]);
}

static NATIVE(host_main_text) {
    return JS_GetPropertyStr(js, engine_of(js)->texts, engine_of(js)->source);
}

static NATIVE(host_bad_argument) {
    char *message = text_of(js, JS_DupValue(js, argv[0]));
    JSValue error = error_with_code(js, "TypeError", "ERR_INVALID_ARG_TYPE", message);
    heap_free(message);
    return error;
}

char *error_text(JSContext *js, JSValueConst thrown) {
    if (!JS_IsError(js, thrown)) {
        bool is_simple = !JS_IsObject(thrown) && !JS_IsSymbol(thrown);
        return is_simple ? text_of(js, JS_DupValue(js, thrown))
                         : heap_printf("a value that is not an Error");
    }
    JSValue message = JS_GetProperty(js, thrown, engine_of(js)->own_message);
    char *text = JS_IsString(message) ? text_of(js, message) : text_at(js, thrown, "message");
    return heap_printf("%s%s%s", text_at(js, thrown, "name"), *text ? ": " : "", text);
}

char *error_describe(JSContext *js, JSValueConst thrown, int line) {
    JSValue backtrace = JS_IsError(js, thrown)
                            ? JS_GetProperty(js, thrown, engine_of(js)->birthplace)
                            : JS_UNDEFINED;
    Place place = place_in_backtrace(js, backtrace);
    JS_FreeValue(js, backtrace);
    place.line = place.line ? place.line : line;
    return place_say(place, error_text(js, thrown));
}

void refuse_exception(JSContext *js) {
    JSValue error = JS_GetException(js);
    error_screen(js, error);
    refuse("%s", error_describe(js, error, 0));
}

static JSAtom new_symbol(JSContext *js) {
    JSValue maker = global_at(js, "Symbol");
    JSValue symbol = JS_Call(js, maker, JS_UNDEFINED, 0, NULL);
    JSAtom atom = JS_ValueToAtom(js, symbol);
    JS_FreeValue(js, symbol);
    JS_FreeValue(js, maker);
    return atom;
}

static JSValue replace_constructor(JSContext *js, JSValueConst global, const char *type) {
    JSValue original = JS_GetPropertyStr(js, global, type);
    JSValue prototype = JS_GetPropertyStr(js, original, "prototype");
    int length = JS_VALUE_GET_INT(JS_GetPropertyStr(js, original, "length"));
    JSValue stand_in = JS_NewCFunctionData(js, construct, length, 0, 1, &original);
    JS_SetConstructorBit(js, stand_in, true);
    JS_SetConstructor(js, stand_in, prototype);
    JS_DefinePropertyValueStr(js, stand_in, "name", JS_NewString(js, type), JS_PROP_CONFIGURABLE);
    if (type == TYPES[0]) {
        define_builtin(js, stand_in, "isError", JS_GetPropertyStr(js, original, "isError"));
    }
    define_builtin(js, global, type, JS_DupValue(js, stand_in));
    JS_FreeValue(js, prototype);
    JS_FreeValue(js, original);
    return stand_in;
}

void errors_install(JSContext *js) {
    static const JSCFunctionListEntry STATICS[] = {
        JS_CFUNC_DEF("captureStackTrace", 2, capture_stack_trace),
        JS_PROP_INT32_DEF("stackTraceLimit", 10, JS_PROP_C_W_E),
    };
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("badArgument", 1, host_bad_argument),
        JS_CFUNC_DEF("hideMessage", 2, host_hide_message),
        JS_CFUNC_DEF("screen", 1, host_screen),
        JS_CFUNC_DEF("mainText", 0, host_main_text),
    };
    Engine *engine = engine_of(js);
    engine->birthplace = new_symbol(js);
    engine->own_message = new_symbol(js);
    define_all(js, engine->host, HOST);
    wrap_builtin(js, "JSON", "parse", parse_json);
    wrap_builtin(js, "JSON", "stringify", stringify_json);

    JSValue global = JS_GetGlobalObject(js);
    JSValue base = replace_constructor(js, global, TYPES[0]);
    define_all(js, base, STATICS);
    for (size_t i = 1; i < G_N_ELEMENTS(TYPES); i++) {
        JSValue derived = replace_constructor(js, global, TYPES[i]);
        JS_SetPrototype(js, derived, base);
        JS_FreeValue(js, derived);
    }
    JS_FreeValue(js, base);
    JS_FreeValue(js, global);
}
