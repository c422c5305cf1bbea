/* A step of the build: writes the C file that javascript/bytecode.h declares. It is linked with the
 * same QuickJS as loopgrade, since bytecode suits only the engine that made it.
 *
 * Usage: compile_libraries OUTPUT LIBRARY.js... */
#include "javascript/bytecode.h"

#include <glib.h>
#include <quickjs.h>
#include <stdbool.h>
#include <stdlib.h>

static void report_exception(JSContext *js, const char *path) {
    JSValue error = JS_GetException(js);
    JSValue stack = JS_GetPropertyStr(js, error, "stack");
    const char *message = JS_ToCString(js, error);
    const char *place = JS_ToCString(js, stack);
    g_printerr("%s: %s\n%s", path, message, place);
    JS_FreeCString(js, place);
    JS_FreeCString(js, message);
    JS_FreeValue(js, stack);
    JS_FreeValue(js, error);
}

static void append_row(GString *table, const char *name, const uint8_t *bytes, size_t size) {
    g_string_append_printf(table, "{\"%s\", (const unsigned char *)\"", name);
    for (size_t i = 0; i < size; i++) {
        g_string_append_printf(table, "\\%o", bytes[i]);
    }
    g_string_append_printf(table, "\", %zu},\n", size);
}

static bool add_library(GString *table, JSContext *js, const char *path) {
    g_autofree char *source = NULL;
    if (!g_file_get_contents(path, &source, NULL, NULL)) {
        g_printerr("%s cannot be read\n", path);
        return false;
    }
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    g_autofree char *file = g_strconcat(LIBRARY_PREFIX, name, NULL);
    g_autofree char *text = g_strconcat("(function (require, module) {", source, "})", NULL);
    JSValue code =
        JS_Eval(js, text, strlen(text), file, JS_EVAL_FLAG_STRICT | JS_EVAL_FLAG_COMPILE_ONLY);
    if (JS_IsException(code)) {
        report_exception(js, path);
        return false;
    }
    size_t size = 0;
    uint8_t *bytes = JS_WriteObject(js, &size, code, JS_WRITE_OBJ_BYTECODE);
    append_row(table, name, bytes, size);
    js_free(js, bytes);
    JS_FreeValue(js, code);
    return true;
}

int main(int argc, char **argv) {
    JSRuntime *machine = JS_NewRuntime();
    JSContext *js = JS_NewContext(machine);
    JS_SetStripInfo(machine, JS_STRIP_SOURCE);
    g_autoptr(GString) table = g_string_new("#include \"javascript/bytecode.h\"\n"
                                            "const Bytecode LIBRARY_BYTECODE[] = {\n");
    bool is_sound = argc > 1;
    for (int i = 2; i < argc; i++) {
        is_sound &= add_library(table, js, argv[i]);
    }
    g_string_append(table, "{0}};\n");
    JS_FreeContext(js);
    JS_FreeRuntime(machine);
    return is_sound && g_file_set_contents(argv[1], table->str, -1, NULL) ? EXIT_SUCCESS
                                                                          : EXIT_FAILURE;
}
