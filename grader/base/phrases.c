#include "base/phrases.h"

Phrases *phrases_new(void) {
    return g_string_chunk_new(1024);
}

const char *phrase(Phrases *pool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(pool, text);
}

const char *quoted(Phrases *pool, const char *text) {
    enum { LONGEST_QUOTE = 72 };
    const char *end = text;
    for (int count = 0; *end && count < LONGEST_QUOTE; count++) {
        end = g_utf8_next_char(end);
    }
    return phrase(pool, "`%.*s%s`", (int)(end - text), text, *end ? "…" : "");
}
