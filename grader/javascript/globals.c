#include "javascript/globals.h"

#include "javascript/guard.h"
#include "javascript/library.h"
#include "javascript/place.h"
#include "javascript/rewrite.h"
#include "javascript/scenario.h"

#include <string.h>

/* Globals that load a library when they are first read. */
static const struct {
    const char *name, *library;
    bool is_whole; // the library's exports, rather than its member of this name
} SUPPLIED[] = {
    {"console", "console", true},
    {"process", "process", true},
    {"Date", "date", true},
    {"structuredClone", "clone", true},
    {"performance", "perf_hooks", false},
    {"Buffer", "buffer", false},
    {"atob", "buffer", false},
    {"btoa", "buffer", false},
    {"TextEncoder", "text_codec", false},
    {"TextDecoder", "text_codec", false},
    {"DOMException", "codes", false},
    {"URL", "url", false},
    {"URLSearchParams", "search_params", false},
    {"crypto", "web_crypto", true},
    {"Event", "event_target", false},
    {"CustomEvent", "event_target", false},
    {"EventTarget", "event_target", false},
    {"AbortController", "abort", false},
    {"AbortSignal", "abort", false},
    {"MessageChannel", "channel", false},
};

/* What some version of Node has, and QuickJS lacks or does otherwise. */
static const struct {
    const char *holder, *names;
} MISSING[] = {
    {"", "AsyncDisposableStack Atomics Blob BroadcastChannel ByteLengthQueuingStrategy CloseEvent "
         "CompressionStream CountQueuingStrategy Crypto CryptoKey "
         "DecompressionStream DisposableStack ErrorEvent File FinalizationRegistry FormData "
         "Headers Intl MessageEvent MessagePort Navigator Performance PerformanceEntry "
         "PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList "
         "PerformanceResourceTiming QuotaExceededError ReadableByteStreamController "
         "ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest "
         "ReadableStreamDefaultController ReadableStreamDefaultReader Request Response Storage "
         "SubtleCrypto SuppressedError Temporal TextDecoderStream "
         "TextEncoderStream TransformStream TransformStreamDefaultController URLPattern "
         "WeakRef WebAssembly WebSocket WritableStream "
         "WritableStreamDefaultController WritableStreamDefaultWriter eval fetch "
         "localStorage navigator sessionStorage"},
    {"Array.prototype", "toLocaleString"},
    {"BigInt.prototype", "toLocaleString"},
    {"Error", "prepareStackTrace"},
    {"JSON", "isRawJSON rawJSON"},
    {"RegExp", "$1 $2 $3 $4 $5 $6 $7 $8 $9 $& $' $+ $_ $` input lastMatch lastParen leftContext "
               "rightContext"},
    {"Symbol", "asyncDispose dispose"},
    {"Uint8Array", "fromBase64 fromHex"},
    {"Uint8Array.prototype", "setFromBase64 setFromHex toBase64 toHex"},
};

static CLOSURE(supply) {
    size_t row = (size_t)JS_VALUE_GET_INT(held[0]);
    JSValue value = library_load(js, scenario_library_for(js, SUPPLIED[row].library));
    if (!SUPPLIED[row].is_whole) {
        JSValue exports = value;
        value = JS_GetPropertyStr(js, exports, SUPPLIED[row].name);
        JS_FreeValue(js, exports);
    }
    JSValue global = JS_GetGlobalObject(js);
    define_builtin(js, global, SUPPLIED[row].name, JS_DupValue(js, value));
    JS_FreeValue(js, global);
    return value;
}

static void forbid_all(JSContext *js, const char *path, const char *names) {
    JSValue holder = global_at(js, path);
    char *copy = heap_printf("%s", names);
    for (char *rest = copy; rest;) {
        const char *name = strsep(&rest, " ");
        char *feature = heap_printf("%s%s%s", path, *path ? "." : "", name);
        forbid_feature(js, holder, name, feature);
        heap_free(feature);
    }
    heap_free(copy);
    JS_FreeValue(js, holder);
}

static CLOSURE(supply_local_method) {
    JSValue exports = library_load(js, "locale");
    JSAtom name = JS_ValueToAtom(js, held[0]);
    JSValue method = JS_GetProperty(js, exports, name);
    JS_FreeAtom(js, name);
    JS_FreeValue(js, exports);
    return method;
}

static void offer_local_method(JSContext *js, const char *path, const char *name) {
    JSValue holder = global_at(js, path);
    define_computed(js, holder, name, supply_local_method, JS_NewAtomString(js, name));
    JS_FreeValue(js, holder);
}

/* The engine would show the rewritten text, or none for a library's function. */
static CLOSURE(function_text) {
    JSValue text = JS_Call(js, held[0], self, 0, NULL);
    if (JS_IsString(text)) {
        char *source = text_of(js, JS_DupValue(js, text));
        if (strstr(source, HOOKS) || strstr(source, "[native code]")) {
            refuse_unsupported(js, "reading this function's source text");
        }
        heap_free(source);
    }
    return text;
}

static void screen_function_text(JSContext *js) {
    JSValue prototype = global_at(js, "Function.prototype");
    JSValue original = JS_GetPropertyStr(js, prototype, "toString");
    define_builtin(js, prototype, "toString",
                   JS_NewCFunctionData(js, function_text, 0, 0, 1, &original));
    define_builtin(js, engine_of(js)->host, "functionText", original);
    JS_FreeValue(js, prototype);
}

static NATIVE(host_is_proxy) {
    return JS_NewBool(js, is_proxy(js, argv[0]));
}

/* The engine does not publish its class numbers. */
static void offer_proxy_test(JSContext *js) {
    JSValueConst host = engine_of(js)->host;
    JSValue constructor = global_at(js, "Proxy");
    JSValue sample = JS_CallConstructor(js, constructor, 2, (JSValue[]){host, host});
    engine_of(js)->proxy_class = JS_GetClassID(sample);
    define_builtin(js, host, "isProxy", JS_NewCFunction(js, host_is_proxy, "isProxy", 1));
    JS_FreeValue(js, sample);
    JS_FreeValue(js, constructor);
}

void globals_install(JSContext *js) {
    JSValue global = JS_GetGlobalObject(js);
    define_builtin(js, global, "global", JS_DupValue(js, global));
    define_builtin(js, engine_of(js)->host, "Date", JS_GetPropertyStr(js, global, "Date"));
    for (int i = 0; i < (int)G_N_ELEMENTS(SUPPLIED); i++) {
        define_computed(js, global, SUPPLIED[i].name, supply, JS_NewInt32(js, i));
    }
    JS_FreeValue(js, global);
    for (size_t i = 0; i < G_N_ELEMENTS(MISSING); i++) {
        forbid_all(js, MISSING[i].holder, MISSING[i].names);
    }
    offer_local_method(js, "Number.prototype", "toLocaleString");
    offer_local_method(js, "String.prototype", "localeCompare");
    screen_function_text(js);
    offer_proxy_test(js);
}
