#include "javascript/es_modules.h"

#include "io/disk.h"
#include "javascript/errors.h"
#include "javascript/exported_names.h"
#include "javascript/folder.h"
#include "javascript/guard.h"
#include "javascript/library.h"
#include "javascript/modules.h"
#include "javascript/promises.h"
#include "javascript/sources.h"
#include "javascript/versions.h"

#include <string.h>

/* The engine finds a loaded module only for an import statement. So each that import() or require()
 * asks for gets a module of one line, a doorway, which imports it and exports its namespace. */
typedef struct Loader {
    JSValue kinds;       // by name, whether each loaded module is an ES module
    JSValue doorways;    // an array of them, which the context holds too
    JSValue handles;     // by name, the index of its doorway
    bool may_list_names; // some import statement takes a whole namespace, or import() may
    int evaluations;     // how many are on the stack

    // Of the compiling under way.
    int nesting, levels, file_levels;
} Loader;

static Loader *loader_of(JSContext *js) {
    return engine_of(js)->loader;
}

static JSValue kind_of(JSContext *js, const char *name) {
    return JS_GetPropertyStr(js, loader_of(js)->kinds, name);
}

bool es_module_is_loaded(JSContext *js, const char *path) {
    return JS_ToBool(js, kind_of(js, path));
}

/* In both, `held` is a path from the exercise's folder. */
static CLOSURE(get_location) {
    char *folder = folder_shown(js);
    char *path = text_of(js, JS_DupValue(js, held[0]));
    g_autofree char *file = g_build_filename(folder, path, NULL);
    heap_free(path);
    heap_free(folder);
    return JS_NewString(js, file);
}

static CLOSURE(get_url) {
    char *file = text_of(js, get_location(js, self, argc, argv, magic, held));
    g_autofree char *url = g_filename_to_uri(file, NULL, NULL);
    heap_free(file);
    return JS_NewString(js, url);
}

void es_module_adopt(JSContext *js, JSValueConst module, const char *path) {
    JSValue meta = JS_GetImportMeta(js, JS_VALUE_GET_PTR(module));
    const char *folder = strchr(path, '/') ? source_folder(path) : "";
    define_computed(js, meta, "url", get_url, JS_NewString(js, path));
    define_computed(js, meta, "filename", get_location, JS_NewString(js, path));
    define_computed(js, meta, "dirname", get_location, JS_NewString(js, folder));
    guard(js, meta, "import.meta");
    JS_FreeValue(js, meta);
    JS_SetPropertyStr(js, loader_of(js)->kinds, path, JS_TRUE);
    loader_of(js)->may_list_names |= g_regex_match_simple(
        "\\*\\s*(as\\s+\\S+\\s+)?from\\s*.\\.|\\bimport\\s*\\(", source_read(js, path), 0, 0);
}

/* Node's modules and CommonJS files. Each is a module that holds the names of its exports. */

static char *name_of(JSContext *js, JSModuleDef *module) {
    JSAtom name = JS_GetModuleName(js, module);
    char *text = text_of(js, JS_AtomToString(js, name));
    JS_FreeAtom(js, name);
    return text;
}

static bool is_library(const char *name) {
    return g_str_has_prefix(name, LIBRARY_PREFIX);
}

static char **own_names(JSContext *js, JSValue object) {
    JSPropertyEnum *members = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &members, &count, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY);
    char **names = g_new0(char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = JS_AtomToCString(js, members[i].atom);
        names[i] = g_strdup(name);
        JS_FreeCString(js, name);
    }
    JS_FreePropertyEnum(js, members, count);
    JS_FreeValue(js, object);
    return names;
}

/* The second name under which newer versions give a CommonJS file's exports. */
static const char WHOLE_EXPORTS[] = "module.exports";

/* The version is not known yet while the main file's imports are loaded. */
static bool names_whole_exports(JSContext *js, const char *name) {
    return !is_library(name) && (!version_of(js) || version_of(js)->number >= 24);
}

static int fill_exports(JSContext *js, JSModuleDef *module) {
    char *name = name_of(js, module);
    JSValue exports = is_library(name) ? library_import(js, name) : modules_require(js, name);
    if (JS_IsException(exports)) {
        return -1;
    }
    JSValue names = JS_GetModulePrivateValue(js, module);
    for (uint32_t i = 0;; i++) {
        JSValue item = JS_GetPropertyUint32(js, names, i);
        if (JS_IsUndefined(item)) {
            break;
        }
        char *member = text_of(js, item);
        JSValue value = JS_UNDEFINED;
        if (g_str_equal(member, WHOLE_EXPORTS)) {
            if (!names_whole_exports(js, name) && loader_of(js)->may_list_names) {
                refuse_unsupported(js,
                                   "the namespace of an imported CommonJS file, before Node 24,");
            }
            value = JS_DupValue(js, exports);
        } else if (JS_IsObject(exports)) {
            value = JS_GetPropertyStr(js, exports, member);
        }
        JS_SetModuleExport(js, module, member, value);
        heap_free(member);
    }
    JS_FreeValue(js, names);
    heap_free(name);
    return JS_SetModuleExport(js, module, "default", exports);
}

static JSModuleDef *wrap_exports(JSContext *js, const char *name) {
    g_auto(GStrv) names = is_library(name) ? own_names(js, library_import(js, name))
                                           : exported_names(source_read(js, name));
    if (!names) {
        refuse("%s passes another file's exports on, or defines some as properties, so it cannot "
               "be imported. Use require(), or list them in module.exports",
               name);
    }
    JSModuleDef *module = JS_NewCModule(js, name, fill_exports);
    JSValue held = JS_NewArray(js);
    uint32_t count = 0;
    for (; names[count]; count++) {
        JS_AddModuleExport(js, module, names[count]);
        JS_SetPropertyUint32(js, held, count, JS_NewString(js, names[count]));
    }
    if (names_whole_exports(js, name)) {
        JS_AddModuleExport(js, module, WHOLE_EXPORTS);
        JS_SetPropertyUint32(js, held, count, JS_NewString(js, WHOLE_EXPORTS));
    }
    JS_AddModuleExport(js, module, "default");
    JS_SetModulePrivateValue(js, module, held);
    JS_SetPropertyStr(js, loader_of(js)->kinds, name, JS_FALSE);
    return module;
}

/* Loading */

/* A local file's name is its path; a library's keeps or gets Node's prefix. In the run's heap. */
static char *resolve(JSContext *js, const char *importer, const char *specifier) {
    if (g_str_has_prefix(specifier, "file:")) {
        g_autofree char *path = g_filename_from_uri(specifier, NULL, NULL);
        if (path) {
            return source_resolve(js, importer, path);
        }
    }
    if (source_is_local(specifier)) {
        if (strpbrk(specifier, "?#%")) {
            refuse_unsupported(js, "a query, a fragment or an escape in the path of an import");
        }
        return source_resolve(js, importer, specifier);
    }
    JS_FreeValue(js, library_import(js, specifier));
    return heap_printf("%s%s", is_library(specifier) ? "" : LIBRARY_PREFIX, specifier);
}

static char *name_module(JSContext *js, const char *importer, const char *specifier,
                         G_GNUC_UNUSED void *unused) {
    Loader *loader = loader_of(js);
    loader->levels = MAX(loader->levels, loader->nesting);
    return js_strdup(js, resolve(js, importer, specifier));
}

static JSModuleDef *load_module(JSContext *js, const char *name, G_GNUC_UNUSED void *unused) {
    Loader *loader = loader_of(js);
    if (is_library(name)) {
        return wrap_exports(js, name);
    }
    if (!g_regex_match_simple("\\.[cm]?js$", name, 0, 0)) {
        refuse_unsupported(js, heap_printf("importing %s, which is not named .js or .mjs,", name));
    }
    loader->nesting++;
    if (!g_str_has_suffix(name, ".cjs")) {
        loader->file_levels = MAX(loader->file_levels, loader->nesting);
    }
    JSValue code = source_compile(js, name);
    loader->nesting--;
    JSModuleDef *module = JS_VALUE_GET_PTR(code);
    if (JS_IsFunction(js, code)) {
        module = wrap_exports(js, name);
    } else {
        es_module_adopt(js, code, name);
    }
    JS_FreeValue(js, code); // the context holds a module too
    return module;
}

/* Returns its index. */
static uint32_t open_doorway(JSContext *js, const char *name) {
    Loader *loader = loader_of(js);
    JSValue known = JS_GetPropertyStr(js, loader->handles, name);
    if (!JS_IsUndefined(known)) {
        return (uint32_t)JS_VALUE_GET_INT(known);
    }
    JSValue specifier = JS_NewString(js, heap_printf("%s%s", is_library(name) ? "" : "./", name));
    char *quoted = text_of(js, JS_JSONStringify(js, specifier, JS_UNDEFINED, JS_UNDEFINED));
    char *text = heap_printf("import * as namespace from %s; export { namespace };", quoted);
    JSValue doorway = JS_Eval(js, text, strlen(text), LIBRARY_PREFIX "doorway",
                              JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
    if (JS_IsException(doorway)) {
        refuse_exception(js);
    }
    uint32_t index = (uint32_t)JS_VALUE_GET_INT(JS_GetPropertyStr(js, loader->doorways, "length"));
    JS_SetPropertyUint32(js, loader->doorways, index, doorway);
    JS_SetPropertyStr(js, loader->handles, name, JS_NewUint32(js, index));
    JS_FreeValue(js, specifier);
    heap_free(quoted);
    heap_free(text);
    return index;
}

/* Running */

/* What one of Node's modules lacks here, Node may well have. */
G_GNUC_NORETURN static void refuse_missing_export(JSContext *js) {
    JSValue error = JS_GetException(js);
    g_auto(GStrv) parts =
        g_regex_split_simple("^Could not find export '(.*)' in module '" LIBRARY_PREFIX "(.*)'$",
                             text_of(js, JS_GetPropertyStr(js, error, "message")), 0, 0);
    if (g_strv_length(parts) > 2) {
        refuse_unsupported(js, heap_printf("%s.%s", parts[2], parts[1]));
    }
    JS_Throw(js, error);
    refuse_exception(js);
}

JSValue es_module_evaluate(JSContext *js, JSValue module) {
    Loader *loader = loader_of(js);
    if (loader->evaluations++ > 0) {
        refuse_unsupported(js, "require() of an ES module while another is being imported");
    }
    JSValue evaluation = promises_evaluate_module(js, module);
    loader->evaluations--;
    if (JS_IsException(evaluation)) { // an import names something that is not exported
        refuse_missing_export(js);
    }
    return evaluation;
}

static JSValue doorway_at(JSContext *js, uint32_t index) {
    return JS_GetPropertyUint32(js, loader_of(js)->doorways, index);
}

static JSValue exports_of_doorway(JSContext *js, uint32_t index) {
    JSValue doorway = doorway_at(js, index);
    JSValue exports = JS_GetModuleNamespace(js, JS_VALUE_GET_PTR(doorway));
    JS_FreeValue(js, doorway);
    return exports;
}

JSValue es_module_require(JSContext *js, const char *path) {
    uint32_t index = open_doorway(js, path);
    JSValue evaluation = es_module_evaluate(js, doorway_at(js, index));
    if (JS_PromiseState(js, evaluation) != JS_PROMISE_FULFILLED) {
        refuse_unsupported(js, "require() of an ES module that throws or has a top-level await");
    }
    JS_FreeValue(js, evaluation);
    JSValue exports = exports_of_doorway(js, index);
    JSValue namespace = JS_GetPropertyStr(js, exports, "namespace");
    JS_FreeValue(js, exports);
    JSValue required = library_call(js, "imports", "asRequired", 1, &namespace);
    JS_FreeValue(js, namespace);
    return required;
}

static NATIVE(host_find_module) {
    Loader *loader = loader_of(js);
    char *importer = text_of(js, JS_DupValue(js, argv[0]));
    char *specifier = text_of(js, JS_DupValue(js, argv[1]));
    char *name = resolve(js, importer, specifier);
    bool is_missing = !is_library(name) && !disk_file(runtime_of(js), name);
    JSValue found = JS_NewObject(js);
    JS_SetPropertyStr(js, found, "name", JS_NewString(js, name));
    JS_SetPropertyStr(js, found, "isMissing", JS_NewBool(js, is_missing));
    JS_SetPropertyStr(js, found, "isNew", JS_NewBool(js, JS_IsUndefined(kind_of(js, name))));
    if (!is_missing) {
        loader->levels = loader->file_levels = 0;
        JS_SetPropertyStr(js, found, "handle", JS_NewUint32(js, open_doorway(js, name)));
        JS_SetPropertyStr(js, found, "isCommonJs", JS_NewBool(js, !es_module_is_loaded(js, name)));
        JS_SetPropertyStr(js, found, "levels", JS_NewInt32(js, loader->levels));
        JS_SetPropertyStr(js, found, "fileLevels", JS_NewInt32(js, loader->file_levels));
    }
    heap_free(name);
    heap_free(specifier);
    heap_free(importer);
    return found;
}

static NATIVE(host_evaluate_module) {
    return es_module_evaluate(js, doorway_at(js, (uint32_t)JS_VALUE_GET_INT(argv[0])));
}

static NATIVE(host_exports_of_module) {
    return exports_of_doorway(js, (uint32_t)JS_VALUE_GET_INT(argv[0]));
}

void es_modules_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("findModule", 2, host_find_module),
        JS_CFUNC_DEF("evaluateModule", 1, host_evaluate_module),
        JS_CFUNC_DEF("exportsOfModule", 1, host_exports_of_module),
    };
    Loader *loader = engine_of(js)->loader = heap_new(Loader);
    loader->kinds = JS_NewObjectProto(js, JS_NULL);
    loader->handles = JS_NewObjectProto(js, JS_NULL);
    loader->doorways = JS_NewArray(js);
    define_all(js, engine_of(js)->host, HOST);
    JS_SetModuleLoaderFunc(JS_GetRuntime(js), name_module, load_module, NULL);
}
