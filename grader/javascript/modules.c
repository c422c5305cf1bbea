#include "javascript/modules.h"

#include "io/disk.h"
#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/guard.h"
#include "javascript/library.h"
#include "javascript/promises.h"
#include "javascript/sources.h"

#include <string.h>

/* CommonJS */

static CLOSURE(require);

static JSValue new_require(JSContext *js, const char *path) {
    JSValue held = JS_NewString(js, path);
    JSValue function = JS_NewCFunctionData(js, require, 1, 0, 1, &held);
    JS_FreeValue(js, held);
    JS_SetPropertyStr(js, function, "main",
                      JS_GetPropertyStr(js, engine_of(js)->modules, engine_of(js)->source));
    guard(js, function, "require");
    return function;
}

/* Returns the exports, or an exception. */
static JSValue run_commonjs(JSContext *js, const char *path, JSValue body) {
    JSValue module = JS_NewObject(js);
    JSValue exports = JS_NewObject(js);
    JS_SetPropertyStr(js, module, "exports", JS_DupValue(js, exports));
    guard(js, module, "module");
    JS_SetPropertyStr(js, engine_of(js)->modules, path, JS_DupValue(js, module));
    char *file = source_absolute(js, path);
    JSValue arguments[] = {exports, new_require(js, path), module, JS_NewString(js, file),
                           JS_NewString(js, source_folder(file))};
    JSValue result = JS_Call(js, body, exports, G_N_ELEMENTS(arguments), arguments);
    if (JS_IsException(result)) {
        JS_SetPropertyStr(js, engine_of(js)->modules, path, JS_UNDEFINED);
    } else {
        JS_FreeValue(js, result);
        result = JS_GetPropertyStr(js, module, "exports");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(arguments); i++) {
        JS_FreeValue(js, arguments[i]);
    }
    JS_FreeValue(js, body);
    return result;
}

static const char *with_extension(JSContext *js, const char *path) {
    static const char *const SUFFIXES[] = {"", ".js", ".json", "/index.js"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUFFIXES); i++) {
        const char *candidate = heap_printf("%s%s", path, SUFFIXES[i]);
        if (disk_file(runtime_of(js), candidate)) {
            return candidate;
        }
    }
    return path;
}

static JSValue require_file(JSContext *js, const char *path) {
    JSValue module = JS_GetPropertyStr(js, engine_of(js)->modules, path);
    if (JS_IsUndefined(module) && g_str_has_suffix(path, ".json")) {
        const char *text = source_read(js, path);
        JSValue data = JS_ParseJSON(js, text, strlen(text), path);
        if (JS_IsException(data)) {
            refuse_exception(js);
        }
        module = JS_NewObject(js);
        JS_SetPropertyStr(js, module, "exports", data);
        JS_SetPropertyStr(js, engine_of(js)->modules, path, JS_DupValue(js, module));
    }
    if (JS_IsObject(module)) {
        JSValue exports = JS_GetPropertyStr(js, module, "exports");
        JS_FreeValue(js, module);
        return exports;
    }
    if (source_is_named_as_module(path)) {
        refuse_unsupported(js, "require() of an ES module");
    }
    JSValue body = source_compile(js, path, false);
    if (JS_IsException(body)) {
        refuse_exception(js);
    }
    return run_commonjs(js, path, body);
}

static CLOSURE(require) {
    if (!JS_IsString(argv[0])) {
        refuse_unsupported(js, "require() of anything but a string");
    }
    char *specifier = text_of(js, JS_DupValue(js, argv[0]));
    char *importer = text_of(js, JS_DupValue(js, held[0]));
    JSValue exports =
        source_is_local(specifier)
            ? require_file(js, with_extension(js, source_resolve(js, importer, specifier)))
            : library_import(js, specifier);
    heap_free(importer);
    heap_free(specifier);
    return exports;
}

static NATIVE(host_new_require) {
    char *file = text_of(js, JS_DupValue(js, argv[0]));
    return new_require(js, source_resolve(js, "", file));
}

/* ES modules */

/* Declares a library's exports, or gives them their values. */
static int export_all(JSContext *js, JSModuleDef *module, bool declaring) {
    JSValue exports = JS_GetModulePrivateValue(js, module);
    JSPropertyEnum *members = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &members, &count, exports, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = JS_AtomToCString(js, members[i].atom);
        if (declaring) {
            JS_AddModuleExport(js, module, name);
        } else {
            JS_SetModuleExport(js, module, name, JS_GetProperty(js, exports, members[i].atom));
        }
        JS_FreeCString(js, name);
    }
    JS_FreePropertyEnum(js, members, count);
    if (declaring) {
        JS_FreeValue(js, exports);
        return JS_AddModuleExport(js, module, "default");
    }
    return JS_SetModuleExport(js, module, "default", exports);
}

static int link_library(JSContext *js, JSModuleDef *module) {
    return export_all(js, module, false);
}

static void describe_module(JSContext *js, JSModuleDef *module, const char *path) {
    char *file = source_absolute(js, path);
    g_autofree char *url = g_filename_to_uri(file, NULL, NULL);
    JSValue meta = JS_GetImportMeta(js, module);
    JS_SetPropertyStr(js, meta, "url", JS_NewString(js, url));
    JS_SetPropertyStr(js, meta, "filename", JS_NewString(js, file));
    JS_SetPropertyStr(js, meta, "dirname", JS_NewString(js, source_folder(file)));
    guard(js, meta, "import.meta");
    JS_FreeValue(js, meta);
}

/* A local file's name is its path; a library's keeps or gets Node's prefix. */
static char *name_module(JSContext *js, const char *importer, const char *specifier,
                         G_GNUC_UNUSED void *unused) {
    if (source_is_local(specifier)) {
        return js_strdup(js, source_resolve(js, importer, specifier));
    }
    JS_FreeValue(js, library_import(js, specifier));
    bool prefixed = g_str_has_prefix(specifier, LIBRARY_PREFIX);
    return js_strdup(js, heap_printf("%s%s", prefixed ? "" : LIBRARY_PREFIX, specifier));
}

static JSModuleDef *load_module(JSContext *js, const char *name, G_GNUC_UNUSED void *unused) {
    if (g_str_has_prefix(name, LIBRARY_PREFIX)) {
        JSModuleDef *module = JS_NewCModule(js, name, link_library);
        JS_SetModulePrivateValue(js, module, library_import(js, name));
        export_all(js, module, true);
        return module;
    }
    if (!source_is_named_as_module(name)) {
        refuse_unsupported(js, heap_printf("importing %s, which is not named .mjs,", name));
    }
    JSValue code = source_compile(js, name, true);
    if (JS_IsException(code)) {
        refuse_exception(js);
    }
    JSModuleDef *module = JS_VALUE_GET_PTR(code);
    describe_module(js, module, name);
    JS_FreeValue(js, code); // the context holds it too
    return module;
}

/* The main file */

static int line_of(JSContext *js, JSValueConst error) {
    return place_in_backtrace(js, JS_GetPropertyStr(js, error, "stack")).line;
}

/* Node takes a .js file for an ES module if only that makes sense of it. If neither does, the
 * reading that got further has the error that the author needs. */
static JSValue compile_either_way(JSContext *js, const char *path) {
    JSValue code = source_compile(js, path, false);
    if (!JS_IsException(code)) {
        return code;
    }
    JSValue first = JS_GetException(js);
    code = source_compile(js, path, true);
    if (JS_IsException(code)) {
        JSValue second = JS_GetException(js);
        JS_Throw(js, line_of(js, second) > line_of(js, first) ? second : first);
    }
    return code;
}

bool modules_load_main(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {JS_CFUNC_DEF("newRequire", 1, host_new_require)};
    Engine *engine = engine_of(js);
    define_all(js, engine->host, HOST);
    JS_SetModuleLoaderFunc(JS_GetRuntime(js), name_module, load_module, NULL);
    return modules_compile_main(js);
}

bool modules_compile_main(JSContext *js) {
    Engine *engine = engine_of(js);
    engine->main = source_is_named_as_module(engine->source)
                       ? source_compile(js, engine->source, true)
                       : compile_either_way(js, engine->source);
    if (JS_IsException(engine->main)) {
        refuse_exception(js);
    }
    if (JS_IsFunction(js, engine->main)) {
        return false;
    }
    describe_module(js, JS_VALUE_GET_PTR(engine->main), engine->source);
    return true;
}

Outcome modules_run_main(JSContext *js) {
    Engine *engine = engine_of(js);
    if (JS_IsFunction(js, engine->main)) {
        return outcome_of(js, run_commonjs(js, engine->source, engine->main));
    }
    JSValue evaluation = JS_EvalFunction(js, engine->main);
    if (JS_IsException(evaluation)) { // an import names something that is not exported
        refuse_exception(js);
    }
    promises_watch_module(js, evaluation);
    return RETURNED;
}
