#include "javascript/wording.h"

#include "javascript/chains.h"
#include "javascript/place.h"
#include "javascript/rewrite.h"

#include <string.h>

/* Messages that are the same each time. `builtin` is the function that must have thrown one. */
static const struct {
    const char *builtin, *message, *of_v8;
} FIXED[] = {
    {NULL, "promise self resolution", "Chaining cycle detected for promise #<Promise>"},
    {NULL, "invalid array length", "Invalid array length"},
    {NULL, "BigInt division by zero", "Division by zero"},
    {NULL, "cannot convert symbol to string", "Cannot convert a Symbol value to a string"},
    {NULL, "cannot convert symbol to number", "Cannot convert a Symbol value to a number"},
    {"next", "cannot invoke a running generator", "Generator is already running"},
    {NULL, "toPrimitive", "Cannot convert object to primitive value"},
    {NULL, "this is not initialized",
     "Must call super constructor in derived class before accessing 'this' or returning from "
     "derived constructor"},
    {"Promise", "must be called with new", "Promise constructor cannot be invoked without 'new'"},
    {"reduce", "empty array", "Reduce of empty array with no initial value"},
    {"reduceRight", "empty array", "Reduce of empty array with no initial value"},
    {"stringify", "Do not know how to serialize a BigInt", "Do not know how to serialize a BigInt"},
    {"toFixed", "invalid number of digits", "toFixed() digits argument must be between 0 and 100"},
    {"toPrecision", "invalid number of digits", "toPrecision() argument must be between 1 and 100"},
    {"toString", "radix must be between 2 and 36",
     "toString() radix argument must be between 2 and 36"},
    {"keys", "cannot convert to object", "Cannot convert undefined or null to object"},
    {"values", "cannot convert to object", "Cannot convert undefined or null to object"},
    {"entries", "cannot convert to object", "Cannot convert undefined or null to object"},
    {"decodeURIComponent", "expecting hex digit", "URI malformed"},
    {"decodeURIComponent", "malformed UTF-8", "URI malformed"},
    {"decodeURI", "expecting hex digit", "URI malformed"},
    {"decodeURI", "malformed UTF-8", "URI malformed"},
};

/* Messages with one name between their two halves. */
static const struct {
    const char *before, *after;
    const char *v8_before, *v8_after;
} NAMING[] = {
    {"'", "' is not defined", "", " is not defined"},
    {"cannot read property '", "' of undefined", "Cannot read properties of undefined (reading '",
     "')"},
    {"cannot read property '", "' of null", "Cannot read properties of null (reading '", "')"},
    {"cannot set property '", "' of undefined", "Cannot set properties of undefined (setting '",
     "')"},
    {"cannot set property '", "' of null", "Cannot set properties of null (setting '", "')"},
    {"", " is not initialized", "Cannot access '", "' before initialization"},
};

static char *fixed_message(const char *message, const char *builtin) {
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED); i++) {
        if (g_str_equal(message, FIXED[i].message) &&
            (!FIXED[i].builtin || g_str_equal(builtin, FIXED[i].builtin))) {
            return heap_printf("%s", FIXED[i].of_v8);
        }
    }
    return NULL;
}

static bool is_plain_name(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (!g_ascii_isalnum(name[i]) && name[i] != '_' && name[i] != '$') {
            return false;
        }
    }
    return length > 0 && length < 60; // the engine cuts a longer name short
}

static char *naming_message(const char *message) {
    for (size_t i = 0; i < G_N_ELEMENTS(NAMING); i++) {
        if (!g_str_has_prefix(message, NAMING[i].before)) {
            continue;
        }
        const char *name = message + strlen(NAMING[i].before);
        size_t length = strlen(name) - strlen(NAMING[i].after);
        if (g_str_has_suffix(name, NAMING[i].after) && is_plain_name(name, length)) {
            return heap_printf("%s%.*s%s", NAMING[i].v8_before, (int)length, name,
                               NAMING[i].v8_after);
        }
    }
    return NULL;
}

/* Messages that quote the program. The engine places them at the bracket of a call or subscript. */

static const Token *token_at(const Token *tokens, const char *text, Place place) {
    for (int line = 1; text && line < place.line; line++) {
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    for (int column = 1; text && *text && column < place.column; column++) {
        text = g_utf8_next_char(text);
    }
    for (const Token *token = tokens + 1; token->kind != TOKEN_EDGE; token++) {
        if (token->text == text) {
            return token;
        }
    }
    return NULL;
}

/* Of a call whose result is to be iterated, V8 says that either may be at fault. */
static bool is_iterated(const Token *first) {
    bool is_in_hook = token_is(first - 1, "(") && first[-2].is_member &&
                      (token_is(first - 4, HOOKS "Loop") || token_is(first - 4, ")"));
    return is_in_hook || token_is_any(first - 1, "of ...") ||
           (token_is(first - 1, "=") && token_is(first - 2, "]"));
}

static char *call_message(const Token *bracket) {
    const Token *first = chain_first(bracket - 1);
    char *callee = first && !is_iterated(first) ? chain_text(first, bracket - 1) : NULL;
    bool is_new = callee && token_is(first - 1, "new");
    char *message = NULL;
    if (callee && !(is_new && strchr(callee, '('))) {
        message = heap_printf("%s is not a %s", callee, is_new ? "constructor" : "function");
    }
    heap_free(callee);
    return message;
}

static char *subscript_message(const Token *bracket, const char *holder) {
    const Token *key = bracket + 1;
    bool is_quoted = key->kind == TOKEN_STRING;
    const char *name = key->text + is_quoted;
    size_t length = (size_t)(key->length - 2 * is_quoted);
    bool is_index = strspn(name, "0123456789") == length && (length == 1 || *name != '0');
    if (bracket->partner != key + 1 || !is_plain_name(name, length) || !(is_quoted || is_index)) {
        return NULL;
    }
    return heap_printf("Cannot read properties of %s (reading '%.*s')", holder, (int)length, name);
}

static char *message_at(const Token *token, const char *message, const char *builtin) {
    static const char OF_NOTHING[] = "cannot read property of ";
    bool is_of_call =
        g_str_equal(message, "not a function") || g_str_has_suffix(message, "not a constructor");
    if (is_of_call && token_is(token, "(") && !*builtin) {
        return call_message(token);
    }
    if (is_of_call && g_str_equal(builtin, "Promise") && token_is(token - 1, "Promise") &&
        token->partner == token + 1) {
        return heap_printf("Promise resolver undefined is not a function");
    }
    if (g_str_has_prefix(message, OF_NOTHING) && token_is(token, "[") && !*builtin) {
        return subscript_message(token, message + strlen(OF_NOTHING));
    }
    return NULL;
}

static char *quoting_message(JSContext *js, const char *message, const char *builtin, Place place) {
    char *text = text_of(js, JS_GetPropertyStr(js, engine_of(js)->texts, place.file));
    g_autofree Token *tokens = place.line ? tokens_read(text, LANGUAGE_JAVASCRIPT) : NULL;
    const Token *token = tokens ? token_at(tokens, text, place) : NULL;
    char *of_v8 = token ? message_at(token, message, builtin) : NULL;
    heap_free(text);
    return of_v8;
}

/* The built-in function of the innermost frame, or "". It is in the run's heap. */
static char *thrower_in(JSContext *js, JSValueConst backtrace) {
    char *frames = text_of(js, JS_DupValue(js, backtrace));
    frames[strcspn(frames, "\n")] = '\0';
    bool is_native = g_str_has_suffix(frames, " (native)");
    int length = (int)strlen(frames) - (int)strlen("    at  (native)");
    char *name =
        is_native ? heap_printf("%.*s", length, frames + strlen("    at ")) : heap_printf("%s", "");
    heap_free(frames);
    return name;
}

char *message_of_v8(JSContext *js, const char *message, JSValueConst backtrace) {
    char *builtin = thrower_in(js, backtrace);
    char *of_v8 = fixed_message(message, builtin);
    of_v8 = of_v8 ? of_v8 : naming_message(message);
    if (!of_v8) {
        of_v8 = quoting_message(js, message, builtin, place_in_backtrace(js, backtrace));
    }
    heap_free(builtin);
    return of_v8;
}
