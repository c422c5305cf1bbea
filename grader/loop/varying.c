#include "loop/varying.h"

#include "key/blanks.h"

#include <glib.h>
#include <string.h>

/* From a line, and from an outline, to a string with a mark for each of its pieces. */
static GHashTable *of_lines, *of_outlines;
static bool is_settled;

enum { STEADY = '.', VARIES = 'v' };

enum { SHORTEST_NOTED = 8, LONGEST_NOTED = 1024 };
static GHashTable *noted_values;
static bool is_noted_length[LONGEST_NOTED + 1];

void varying_note_value(const char *text) {
    size_t length = strlen(text);
    if (length >= SHORTEST_NOTED && length <= LONGEST_NOTED) {
        noted_values = noted_values ? noted_values
                                    : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_add(noted_values, g_strdup(text));
        is_noted_length[length] = true;
    }
}

/* The longest noted value with which `text` begins, or NULL. The caller frees it. */
static char *noted_value_at(const char *text) {
    for (size_t length = strnlen(text, LONGEST_NOTED); length >= SHORTEST_NOTED; length--) {
        bool may_be = is_noted_length[length] && !g_ascii_isalnum(text[length]);
        g_autofree char *start = may_be ? g_strndup(text, length) : NULL;
        if (start && g_hash_table_contains(noted_values, start)) {
            return g_steal_pointer(&start);
        }
    }
    return NULL;
}

/* Cuts a text into words, which have odd indexes, and what lies between them. A time, a date, an
 * address or a decimal is one word. A unit is no part of its number, and a sign is. */
static char **words_of(const char *line) {
    static GRegex *word;
    if (!word) {
        word = g_regex_new("(::(?:ffff:)?\\d+(?:[.:]\\d+)*|"
                           "(?:(?<![\\w-])-)?\\d+(?:\\.\\d+)?(?=(?:[mn]?s|[KMG]B)\\b)|"
                           "(?:(?<![\\w-])-)?\\d[[:alnum:]]*(?:[-+.:/]\\d[[:alnum:]]*)+|"
                           "(?<![\\w-])-\\d+|[[:alnum:]]+(?:-[[:xdigit:]]{4,}){4}|[[:alnum:]]+)",
                           G_REGEX_RAW, 0, NULL);
    }
    return g_regex_split(word, line, 0);
}

static void add_words(GStrvBuilder *pieces, const char *start, const char *end) {
    g_autofree char *text = g_strndup(start, (size_t)(end - start));
    g_auto(GStrv) words = words_of(text);
    g_strv_builder_addv(pieces, *text ? (const char **)words : (const char *[]){"", NULL});
}

/* The same, with each noted value as one word. */
static char **pieces_of(const char *line) {
    if (!noted_values) {
        return words_of(line);
    }
    g_autoptr(GStrvBuilder) pieces = g_strv_builder_new();
    const char *at = line;
    while (*at) {
        g_autofree char *value = noted_value_at(at);
        if (value) {
            add_words(pieces, line, at);
            g_strv_builder_add(pieces, value);
            line = at + strlen(value);
        }
        at = value ? line : at + 1;
    }
    add_words(pieces, line, at);
    return g_strv_builder_end(pieces);
}

static bool is_value(const char *word) {
    return strpbrk(word, "0123456789") ||
           (noted_values && g_hash_table_contains(noted_values, word));
}

/* `marks` may be NULL, for every value. */
static char *join_with_blanks(char **pieces, const char *marks) {
    GString *line = g_string_new("");
    for (size_t i = 0; pieces[i]; i++) {
        bool varies = marks ? marks[i] == VARIES : is_value(pieces[i]);
        g_string_append(line, varies ? LINE_BLANK : pieces[i]);
    }
    return g_string_free(line, false);
}

char *line_outline(const char *line) {
    g_auto(GStrv) pieces = pieces_of(line);
    return join_with_blanks(pieces, NULL);
}

/* Spaces may be the padding of a value. */
static bool equal_but_for_spaces(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, " ");
        right += strspn(right, " ");
        if (*left != *right || !*left) {
            return *left == *right;
        }
    }
}

/* NULL if more than values differ. The caller frees it. */
static char *marks_between(char **usual, char **other) {
    guint count = g_strv_length(usual);
    g_autofree char *marks = g_strnfill(count, STEADY);
    if (count != g_strv_length(other)) {
        return NULL;
    }
    for (guint i = 0; i < count; i++) {
        if (equal_but_for_spaces(usual[i], other[i])) {
            continue;
        }
        if (!is_value(usual[i]) && !is_value(other[i])) {
            return NULL;
        }
        marks[i] = VARIES;
    }
    return g_steal_pointer(&marks);
}

/* Consumes `key`. Lines of one outline have as many pieces, unless one prints a blank itself. */
static void add_marks(GHashTable *table, char *key, const char *marks) {
    char *known = g_hash_table_lookup(table, key);
    if (!known) {
        g_hash_table_insert(table, key, g_strdup(marks));
        return;
    }
    for (size_t i = 0; known[i] && marks[i]; i++) {
        if (marks[i] == VARIES) {
            known[i] = VARIES;
        }
    }
    g_free(key);
}

void varying_learn(const char *usual, const char *other) {
    if (!of_lines) {
        of_lines = g_hash_table_new(g_str_hash, g_str_equal);
        of_outlines = g_hash_table_new(g_str_hash, g_str_equal);
    }
    if (g_str_equal(usual, other) && g_hash_table_contains(of_lines, usual)) {
        return;
    }
    g_auto(GStrv) pieces = pieces_of(usual);
    g_auto(GStrv) other_pieces = pieces_of(other);
    g_autofree char *marks = marks_between(pieces, other_pieces);
    if (marks) {
        add_marks(of_lines, g_strdup(usual), marks);
        add_marks(of_outlines, join_with_blanks(pieces, NULL), marks);
    }
}

void varying_settle(void) {
    is_settled = of_lines != NULL;
}

char *varying_blank(char *line) {
    if (!is_settled) {
        return line;
    }
    const char *marks = g_hash_table_lookup(of_lines, line);
    if (marks && !strchr(marks, VARIES)) {
        return line;
    }
    g_auto(GStrv) pieces = pieces_of(line);
    if (!marks) {
        g_autofree char *outline = join_with_blanks(pieces, NULL);
        marks = g_hash_table_lookup(of_outlines, outline);
    }
    if (!marks || strlen(marks) != g_strv_length(pieces)) {
        return line;
    }
    g_free(line);
    return join_with_blanks(pieces, marks);
}
