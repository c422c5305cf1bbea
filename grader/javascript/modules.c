#include "javascript/modules.h"

#include "io/disk.h"
#include "javascript/callback.h"
#include "javascript/errors.h"
#include "javascript/es_modules.h"
#include "javascript/folder.h"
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
    char *source = source_read(js, path);
    char *folder = folder_is_seen_by(source) ? folder_shown(js) : folder_of_run(js);
    char *file = heap_printf("%s/%s", folder, path);
    heap_free(source);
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

JSValue modules_require(JSContext *js, const char *path) {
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
    if (es_module_is_loaded(js, path)) {
        return es_module_require(js, path);
    }
    JSValue body = source_compile(js, path);
    if (!JS_IsFunction(js, body)) {
        es_module_adopt(js, body, path);
        JS_FreeValue(js, body);
        return es_module_require(js, path);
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
            ? modules_require(js, with_extension(js, source_resolve(js, importer, specifier)))
            : library_import(js, specifier);
    heap_free(importer);
    heap_free(specifier);
    return exports;
}

static NATIVE(host_new_require) {
    char *file = text_of(js, JS_DupValue(js, argv[0]));
    return new_require(js, source_resolve(js, "", file));
}

/* The main file */

bool modules_load_main(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {JS_CFUNC_DEF("newRequire", 1, host_new_require)};
    Engine *engine = engine_of(js);
    define_all(js, engine->host, HOST);
    es_modules_install(js);
    return modules_compile_main(js);
}

bool modules_compile_main(JSContext *js) {
    Engine *engine = engine_of(js);
    engine->main = source_compile(js, engine->source);
    if (JS_IsFunction(js, engine->main)) {
        return false;
    }
    es_module_adopt(js, engine->main, engine->source);
    return true;
}

Outcome modules_run_main(JSContext *js) {
    Engine *engine = engine_of(js);
    if (JS_IsFunction(js, engine->main)) {
        return outcome_of(js, run_commonjs(js, engine->source, engine->main));
    }
    promises_watch_module(js, es_module_evaluate(js, engine->main));
    return RETURNED;
}
