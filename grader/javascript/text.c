#include "javascript/text.h"

#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD"

/* The engine writes half of a surrogate pair as if it were a character. */
static NATIVE(host_encode) {
    size_t size = 0;
    const char *text = JS_ToCStringLen(js, &size, argv[0]);
    JSValue buffer = JS_NewArrayBufferCopy(js, (const uint8_t *)text, size);
    JS_FreeCString(js, text);
    uint8_t *bytes = JS_GetArrayBuffer(js, &size, buffer);
    for (size_t at = 0; at + 2 < size; at++) {
        if (bytes[at] == 0xED && bytes[at + 1] >= 0xA0) {
            memcpy(bytes + at, REPLACEMENT, sizeof REPLACEMENT - 1);
        }
    }
    return buffer;
}

/* One U+FFFD stands for as many bytes as could have begun a character. */
static size_t faulty_length(const uint8_t *bytes, size_t size) {
    uint8_t lead = bytes[0];
    size_t whole = lead < 0xE0 || lead > 0xF4 ? 1 : lead < 0xF0 ? 3 : 4;
    uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    size_t length = 1;
    for (; length < MIN(whole, size) && bytes[length] >= least && bytes[length] <= most; length++) {
        least = 0x80;
        most = 0xBF;
    }
    return length;
}

static NATIVE(host_decode) {
    size_t size = 0;
    const char *rest = (const char *)JS_GetArrayBuffer(js, &size, argv[0]);
    const char *end = rest + size;
    if (g_utf8_validate_len(rest, size, NULL)) {
        return JS_NewStringLen(js, rest, size);
    }
    char *text = heap_alloc(size * strlen(REPLACEMENT));
    char *next = text;
    for (const char *fault = NULL; rest < end;) {
        g_utf8_validate_len(rest, (size_t)(end - rest), &fault);
        next = mempcpy(next, rest, (size_t)(fault - rest));
        rest = fault;
        if (rest < end) { // GLib takes a NUL for a fault too
            next = *rest ? mempcpy(next, REPLACEMENT, strlen(REPLACEMENT)) : mempcpy(next, "", 1);
            rest += faulty_length((const uint8_t *)rest, (size_t)(end - rest));
        }
    }
    JSValue decoded = JS_NewStringLen(js, text, (size_t)(next - text));
    heap_free(text);
    return decoded;
}

static NATIVE(host_is_wide) {
    return JS_NewBool(js, g_unichar_iswide((gunichar)JS_VALUE_GET_INT(argv[0])));
}

void text_install(JSContext *js) {
    static const JSCFunctionListEntry HOST[] = {
        JS_CFUNC_DEF("encode", 1, host_encode),
        JS_CFUNC_DEF("decode", 1, host_decode),
        JS_CFUNC_DEF("isWide", 1, host_is_wide),
    };
    define_all(js, engine_of(js)->host, HOST);
}
