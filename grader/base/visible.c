#include "base/visible.h"

#include <stdbool.h>

static bool reorders_text(gunichar character) {
    return (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

void append_visible(GString *text, gunichar character) {
    if ((g_unichar_iscntrl(character) && character != '\t') || reorders_text(character)) {
        g_string_append_printf(text, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
    } else {
        g_string_append_unichar(text, character);
    }
}

char *visible_text(const char *text, gssize length) {
    g_autofree char *valid = g_utf8_make_valid(text, length);
    GString *visible = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (*at == '\n') {
            g_string_append_c(visible, '\n');
        } else {
            append_visible(visible, g_utf8_get_char(at));
        }
    }
    return g_string_free(visible, FALSE);
}
