#include "javascript/sources.h"

#include "base/json.h"
#include "io/disk.h"
#include "javascript/errors.h"
#include "javascript/folder.h"
#include "javascript/place.h"
#include "javascript/rewrite.h"
#include "javascript/scenario.h"
#include "javascript/wrong_rules.h"
#include "loop/footprint.h"

#include <string.h>

char *source_read(JSContext *js, const char *path) {
    const Inode *file = disk_file(runtime_of(js), path);
    if (!file) {
        refuse_here(js, "cannot read %s. Put it into the exercise's folder, and run that folder",
                    path);
    }
    char *text = heap_copy(file->bytes, file->size);
    if (!g_utf8_validate_len(text, file->size, NULL)) {
        refuse("%s is not UTF-8 text. Save it as UTF-8", path);
    }
    footprint_note_file(path);
    const char *start = text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0);
    char *source = heap_printf("%s", start);
    heap_free(text);
    if (g_str_has_prefix(source, "#!")) {
        source[0] = source[1] = '/';
    }
    return source;
}

bool source_is_local(const char *specifier) {
    return specifier[0] == '.' || specifier[0] == '/';
}

char *source_absolute(JSContext *js, const char *path) {
    return heap_printf("%s/%s", engine_of(js)->folder, path);
}

char *source_folder(const char *absolute_path) {
    return heap_copy(absolute_path, (size_t)(strrchr(absolute_path, '/') - absolute_path));
}

char *source_resolve(JSContext *js, const char *importer, const char *specifier) {
    specifier = with_real_folder(js, heap_printf("%s", specifier));
    g_autofree char *path =
        g_canonicalize_filename(specifier, source_folder(source_absolute(js, importer)));
    const char *root = source_absolute(js, "");
    if (!g_str_has_prefix(path, root)) {
        refuse_here(js, "%s is outside the exercise's folder. Move it there", specifier);
    }
    return heap_printf("%s", path + strlen(root));
}

static JSValue evaluate(JSContext *js, const char *path, const char *source, bool as_module) {
    const char *preamble = scenario_preamble(js, path, as_module);
    char *text = as_module ? heap_printf("%s%s", preamble, source)
                           : heap_printf("%s(function (exports, require, module, __filename, "
                                         "__dirname) {%s\n})",
                                         preamble, source);
    int flags = as_module ? JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY : JS_EVAL_TYPE_GLOBAL;
    JS_SetPropertyStr(js, engine_of(js)->texts, path, JS_NewString(js, text));
    JSValue code = *preamble ? scenario_evaluate(js, text, path, flags)
                             : JS_Eval(js, text, strlen(text), path, flags);
    heap_free(text);
    return code;
}

static JSValue compile_as(JSContext *js, const char *path, bool as_module) {
    char *source = wrong_rule_rewrite(source_read(js, path), engine_of(js)->rewriting);
    char *rewritten = rewrite(path, source);
    JSValue code = evaluate(js, path, rewritten ? rewritten : source, as_module);
    if (!rewritten && !JS_IsException(code)) {
        refuse("%s: cannot tell a division from a regular expression in it. Put brackets around "
               "what stands before the slash",
               path);
    }
    heap_free(rewritten);
    heap_free(source);
    return code;
}

static bool package_is_of_modules(JSContext *js) {
    const Inode *file = disk_file(runtime_of(js), "package.json");
    g_autoptr(cJSON) package = file ? cJSON_ParseWithLength(file->bytes, file->size) : NULL;
    footprint_note_file("package.json");
    return g_strcmp0(json_string(package, "type"), "module") == 0;
}

static bool is_named_as_module(JSContext *js, const char *path) {
    return g_str_has_suffix(path, ".mjs") ||
           (g_str_has_suffix(path, ".js") && package_is_of_modules(js));
}

static int line_of(JSContext *js, JSValueConst error) {
    return place_in_backtrace(js, JS_GetPropertyStr(js, error, "stack")).line;
}

/* Node takes a .js file for an ES module if only that makes sense of it. If neither does, the
 * reading that got further has the error that the author needs. */
static JSValue compile_either_way(JSContext *js, const char *path) {
    JSValue code = compile_as(js, path, false);
    if (!JS_IsException(code)) {
        return code;
    }
    JSValue first = JS_GetException(js);
    code = compile_as(js, path, true);
    if (JS_IsException(code)) {
        JSValue second = JS_GetException(js);
        JS_Throw(js, line_of(js, second) > line_of(js, first) ? second : first);
    }
    return code;
}

JSValue source_compile(JSContext *js, const char *path) {
    bool is_module = is_named_as_module(js, path);
    JSValue code = is_module || g_str_has_suffix(path, ".cjs") ? compile_as(js, path, is_module)
                                                               : compile_either_way(js, path);
    if (JS_IsException(code)) {
        refuse_exception(js);
    }
    return code;
}
