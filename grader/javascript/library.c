#include "javascript/library.h"

#include "javascript/errors.h"
#include "javascript/reflection.h"
#include "javascript/scenario.h"

#include <string.h>

// clang-format off
/* The libraries that programs may import, under Node's names. */
static const char *const MODULES[] = {
    "assert",
    "assert/strict",
    "buffer",
    "console",
    "crypto",
    "dns",
    "dns/promises",
    "events",
    "fs",
    "fs/promises",
    "http",
    "module",
    "net",
    "os",
    "path",
    "perf_hooks",
    "process",
    "querystring",
    "readline",
    "stream",
    "stream/consumers",
    "stream/promises",
    "string_decoder",
    "timers",
    "timers/promises",
    "url",
    "util",
    "worker_threads",
    "zlib",
    NULL};
// clang-format on

static const Bytecode *bytecode_of(const char *name) {
    const Bytecode *library = LIBRARY_BYTECODE;
    while (!g_str_equal(library->name, name)) {
        library++;
        g_assert(library->name);
    }
    return library;
}

static NATIVE(require_library) {
    char *path = text_of(js, JS_DupValue(js, argv[0]));
    JSValue exports = g_str_equal(path, "../host") ? JS_DupValue(js, engine_of(js)->host)
                                                   : library_load(js, path + strlen("./"));
    heap_free(path);
    return exports;
}

JSValue library_if_loaded(JSContext *js, const char *name) {
    return JS_GetPropertyStr(js, engine_of(js)->libraries, name);
}

JSValue library_load(JSContext *js, const char *name) {
    JSValue exports = library_if_loaded(js, name);
    if (!JS_IsUndefined(exports)) {
        return exports;
    }
    const Bytecode *library = bytecode_of(name);
    JSValue code = JS_ReadObject(js, library->bytes, library->size, JS_READ_OBJ_BYTECODE);
    JSValue body = JS_IsException(code) ? code : JS_EvalFunction(js, code);
    JSValue arguments[] = {JS_NewCFunction(js, require_library, "require", 1), JS_NewObject(js)};
    if (JS_IsException(body) || JS_IsException(JS_Call(js, body, JS_UNDEFINED, 2, arguments))) {
        refuse_exception(js); // the stack was nearly full
    }
    exports = JS_GetPropertyStr(js, arguments[1], "exports");
    reflection_prepare(js, exports);
    scenario_guard_library(js, name, exports);
    JS_SetPropertyStr(js, engine_of(js)->libraries, name, JS_DupValue(js, exports));
    JS_FreeValue(js, arguments[0]);
    JS_FreeValue(js, arguments[1]);
    JS_FreeValue(js, body);
    return exports;
}

JSValue library_call(JSContext *js, const char *library, const char *name, int argc,
                     JSValueConst *argv) {
    JSValue exports = library_load(js, library);
    JSValue function = JS_GetPropertyStr(js, exports, name);
    JSValue result = JS_Call(js, function, JS_UNDEFINED, argc, argv);
    JS_FreeValue(js, function);
    JS_FreeValue(js, exports);
    return result;
}

JSValue library_import(JSContext *js, const char *specifier) {
    bool prefixed = g_str_has_prefix(specifier, "node:");
    char *name = heap_printf("%s", specifier + (prefixed ? strlen("node:") : 0));
    // A worker's engine knows nothing of a scenario, so its console would count.
    bool would_print = engine_of(js)->student_file && g_str_equal(name, "worker_threads");
    if (!g_strv_contains(MODULES, name) || would_print) {
        refuse_unsupported(js, heap_printf("the module '%s'", specifier));
    }
    JSValue exports = library_load(js, scenario_library_for(js, g_strdelimit(name, "/", '_')));
    heap_free(name);
    return exports;
}
