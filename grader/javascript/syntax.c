/* Whether a text is JavaScript at all. It is compiled as it stands, in an engine of its own. */
#include "javascript/javascript.h"

#include <quickjs.h>
#include <string.h>

typedef struct {
    char *message; // NULL if there is no syntax error
    int line;
} Fault;

static char *string_at(JSContext *js, JSValueConst object, const char *name) {
    JSValue value = JS_GetPropertyStr(js, object, name);
    const char *borrowed = JS_ToCString(js, value);
    char *text = g_utf8_make_valid(borrowed ? borrowed : "", -1);
    JS_FreeCString(js, borrowed);
    JS_FreeValue(js, value);
    return text;
}

/* An import that cannot be found here is another kind of error. */
static Fault compile(JSContext *js, const char *text, int type) {
    JSValue code = JS_Eval(js, text, strlen(text), "code", type | JS_EVAL_FLAG_COMPILE_ONLY);
    Fault fault = {0};
    if (JS_IsException(code)) {
        JSValue error = JS_GetException(js);
        g_autofree char *name = string_at(js, error, "name");
        g_autofree char *line = string_at(js, error, "lineNumber");
        g_autofree char *message = string_at(js, error, "message");
        if (g_str_equal(name, "SyntaxError") && !g_str_equal(message, "stack overflow")) {
            fault = (Fault){g_steal_pointer(&message), (int)g_ascii_strtoll(line, NULL, 10)};
        }
        JS_FreeValue(js, error);
    }
    JS_FreeValue(js, code);
    return fault;
}

static int count_lines(const char *text) {
    int count = 1;
    for (; (text = strchr(text, '\n')) && *++text; count++) {
    }
    return count;
}

/* Of the two readings, the one that got further has the error that the author needs. */
char *javascript_syntax_error(const char *text, int *line) {
    g_autofree char *script =
        g_strdup_printf("(function (exports, require, module, __filename, __dirname) {%s%s\n})",
                        g_str_has_prefix(text, "#!") ? "//" : "", text);
    JSRuntime *machine = JS_NewRuntime();
    JSContext *js = JS_NewContext(machine);
    Fault as_script = compile(js, script, JS_EVAL_TYPE_GLOBAL);
    Fault as_module = compile(js, text, JS_EVAL_TYPE_MODULE);
    JS_FreeContext(js);
    JS_FreeRuntime(machine);

    int last = count_lines(text);
    const Fault *further = as_module.line >= MIN(as_script.line, last) ? &as_module : &as_script;
    char *message = as_script.message && as_module.message ? g_strdup(further->message) : NULL;
    *line = CLAMP(further->line, 1, last);
    g_free(as_script.message);
    g_free(as_module.message);
    return message;
}
