#include "grading/literals.h"

#include "key/lines.h"

#include <string.h>

static void add_literal(GHashTable *literals, const char *text, size_t length, Literal place) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    lines_append(lines, text, length, 1);
    const char *line = lines->len == 1 ? lines->pdata[0] : NULL;
    if (!line || strpbrk(line, "\\%") || strstr(line, "${")) {
        return;
    }
    Literal *literal = g_hash_table_lookup(literals, line);
    if (!literal) {
        literal = g_new(Literal, 1);
        *literal = place;
        g_hash_table_insert(literals, g_strdup(line), literal);
    }
    literal->count++;
}

/* The quote that closes the one at `open`; NULL if its line has none. */
static const char *closing_quote(const char *open) {
    const char *at = open + 1;
    while (*at && *at != '\n' && *at != *open) {
        at += at[0] == '\\' && at[1] && at[1] != '\n' ? 2 : 1;
    }
    return *at == *open ? at : NULL;
}

/* The opening quote of the next literal; NULL if there is none. A literal ends on its own line, so
 * a stray quote in a comment or a regex spoils only that line. */
static const char *next_literal(const char *at) {
    while (*at) {
        bool is_quote = strchr("'\"`", *at);
        if (is_quote && closing_quote(at)) {
            return at;
        }
        at += is_quote || strncmp(at, "//", 2) == 0 ? strcspn(at, "\n") : 1;
    }
    return NULL;
}

GHashTable *literals_find(const char *source) {
    GHashTable *literals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        for (const char *at = next_literal(lines[i]); at;) {
            const char *end = closing_quote(at);
            Literal place = {.line = i + 1, .column = (int)(at - lines[i])};
            add_literal(literals, at + 1, (size_t)(end - at - 1), place);
            at = next_literal(end + 1);
        }
    }
    return literals;
}

static void run_free(void *run) {
    g_strfreev(((Run *)run)->strings);
    g_free(run);
}

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

static bool starts_an_argument(const char *source, const char *at) {
    while (at > source && g_ascii_isspace(at[-1])) {
        at--;
    }
    return at > source && strchr("(,", at[-1]);
}

GPtrArray *literals_find_runs(const char *source) {
    GPtrArray *runs = g_ptr_array_new_with_free_func(run_free);
    for (const char *at = next_literal(source); at;) {
        bool opens = starts_an_argument(source, at);
        GPtrArray *strings = g_ptr_array_new();
        const char *after = NULL;
        do {
            const char *end = closing_quote(at);
            char *string = g_utf8_normalize(at + 1, end - at - 1, G_NORMALIZE_NFC);
            g_ptr_array_add(strings, string ? string : g_strdup(""));
            after = skip_space(end + 1);
            at = next_literal(after);
        } while ((*after == ',' || *after == '+') && at == skip_space(after + 1));
        Run *run = g_new(Run, 1);
        *run = (Run){lines_finish(strings), opens && (*after == ',' || *after == ')')};
        g_ptr_array_add(runs, run);
    }
    return runs;
}
