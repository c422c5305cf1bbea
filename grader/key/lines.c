#include "key/lines.h"

#include "base/layout.h"
#include "base/translate.h"

bool line_is_ending(const char *line) {
    return g_str_equal(line, LINE_CRASHES) || g_str_equal(line, LINE_NEVER_ENDS);
}

bool line_is_reserved(const char *line) {
    return line_is_ending(line) || g_str_equal(line, LINE_OR) || g_str_equal(line, LINE_NOTHING);
}

char *line_as_shown(const char *line, long characters) {
    return line_is_reserved(line) ? answer_word(line) : shortened(line, characters);
}

static bool is_blank(const char *character) {
    enum { ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };
    gunichar code = g_utf8_get_char(character);
    return g_unichar_isspace(code) || code == '\v' || code == ZERO_WIDTH_SPACE ||
           code == BYTE_ORDER_MARK;
}

static bool joins_the_last(const char *character) {
    gunichar code = g_utf8_get_char(character);
    GUnicodeBreakType type = g_unichar_break_type(code);
    return g_unichar_ismark(code) || type == G_UNICODE_BREAK_HANGUL_V_JAMO ||
           type == G_UNICODE_BREAK_HANGUL_T_JAMO;
}

/* GLib takes quadratic time to normalize, so a long line goes piece by piece. */
static char *to_nfc(const char *text) {
    enum { PIECE = 512, LONGEST_PIECE = 1024 };
    GString *normal = g_string_new(NULL);
    for (const char *end = text; *text; text = end) {
        while (*end &&
               (end - text < PIECE || (end - text < LONGEST_PIECE && joins_the_last(end)))) {
            end = g_utf8_next_char(end);
        }
        g_autofree char *piece = g_utf8_normalize(text, end - text, G_NORMALIZE_NFC);
        g_string_append(normal, piece);
    }
    return g_string_free(normal, false);
}

static void append_line(GPtrArray *lines, const char *start, const char *end) {
    while (start < end && is_blank(start)) {
        start = g_utf8_next_char(start);
    }
    while (start < end && is_blank(g_utf8_prev_char(end))) {
        end = g_utf8_prev_char(end);
    }
    if (start == end) {
        return;
    }
    g_autofree char *line = g_strndup(start, (gsize)(end - start));
    g_ptr_array_add(lines, g_str_is_ascii(line) ? g_steal_pointer(&line) : to_nfc(line));
}

void lines_append_spaced(GPtrArray *lines, GHashTable *spaced, const char *text, size_t length,
                         guint most) {
    size_t start = 0;
    size_t breaks = 0; // since the last line with text
    for (size_t at = 0; at <= length && lines->len <= most; at++) {
        if (at == length || text[at] == '\n' || text[at] == '\r') {
            guint count = lines->len;
            append_line(lines, text + start, text + at);
            if (lines->len > count) {
                if (spaced && breaks > 1) {
                    g_hash_table_add(spaced, lines->pdata[count]);
                }
                breaks = 0;
            }
            breaks += !(at + 1 < length && text[at] == '\r' && text[at + 1] == '\n');
            start = at + 1;
        }
    }
}

void lines_append(GPtrArray *lines, const char *text, size_t length, guint most) {
    lines_append_spaced(lines, NULL, text, length, most);
}

char **lines_finish(GPtrArray *lines) {
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

void lines_write_order(GString *answer, char **lines) {
    g_autofree char *joined = g_strjoinv("\n", lines);
    g_string_append_printf(answer, "%s%s\n", answer->len > 0 ? LINE_OR "\n" : "",
                           *lines ? joined : LINE_NOTHING);
}

static guint lines_hash(const void *list) {
    guint hash = 0;
    for (char *const *line = list; *line; line++) {
        hash = hash * 1000003U + g_str_hash(*line);
    }
    return hash;
}

static gboolean lines_equal(const void *left, const void *right) {
    return g_strv_equal(left, right);
}

GHashTable *lines_table_new(GDestroyNotify free_key) {
    return g_hash_table_new_full(lines_hash, lines_equal, free_key, NULL);
}

GPtrArray *lines_array_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

GHashTable *lines_counter_new(void) {
    return g_hash_table_new(g_str_hash, g_str_equal);
}

guint lines_count(GHashTable *counter, const char *line) {
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counter, line)) + 1;
    g_hash_table_insert(counter, (char *)line, GUINT_TO_POINTER(count));
    return count;
}
