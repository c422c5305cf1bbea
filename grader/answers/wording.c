#include "answers/wording.h"

#include "answers/index.h"
#include "grading/literals.h"
#include "key/lines.h"

#include <string.h>

struct Wording {
    GHashTable *literals;
    GHashTable *lines;  // a set of the keys of the printable lines that are spelt out
    GHashTable *starts; // a set of folded texts
    GPtrArray *others;
};

/* A helper may put brackets or a bar between the strings that it is given. */
static char *key_of(const char *text) {
    g_autofree char *plain = g_strdelimit(g_strdup(text), "[]|", ' ');
    return fold(plain);
}

/* The strings of a run, without their placeholders and escapes. */
static char *fixed_text(const Run *run) {
    static Pattern unfixed = TEXT_PATTERN("\\$\\{[^}]{0,200}+\\}|%[-+.\\d]{0,8}+[lz]{0,2}+[a-z]|"
                                          "\\\\[nrt]?");
    g_autofree char *text = g_strjoinv(" ", run->strings);
    g_autoptr(GArray) spans = pattern_spans(&unfixed, text, G_MAXUINT);
    for (guint i = 0; i < spans->len; i++) {
        for (int at = span_at(spans, i).start; at < span_at(spans, i).end; at++) {
            text[at] = ' ';
        }
    }
    return g_strdup(g_strstrip(text));
}

/* The words that the source puts after a tag and a colon. NULL if it has a choice of them, since
 * which one is printed may then be the question. */
static char *sole_template(const GPtrArray *runs) {
    static Pattern tagged = TEXT_PATTERN("^(?:\\$\\{[^}]{0,200}+\\}|%s)?:");
    static Pattern word = TEXT_PATTERN("[\\pL\\pN]");
    g_autofree char *sole = NULL;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        g_autofree char *text = fixed_text(run);
        if (pattern_matches(&tagged, run->strings[0]) && pattern_matches(&word, text)) {
            if (sole && !g_str_equal(sole, text)) {
                return NULL;
            }
            g_free(sole);
            sole = g_steal_pointer(&text);
        }
    }
    return g_steal_pointer(&sole);
}

static void add_starts(Wording *wording, const char *text) {
    g_autoptr(GArray) words = find_words(text, MOST_LINE_WORDS);
    for (guint i = 0; i < words->len; i++) {
        g_hash_table_add(wording->starts, fold_between(text, 0, span_at(words, i).end));
    }
}

static bool add_if_printed(Wording *wording, GHashTable *keys, const char *text) {
    g_autofree char *key = key_of(text);
    if (!g_hash_table_contains(keys, key)) {
        return false;
    }
    g_hash_table_add(wording->lines, g_steal_pointer(&key));
    return true;
}

static bool has_printable(const Run *run, GHashTable *printable) {
    for (char **string = run->strings; *string; string++) {
        if (g_hash_table_contains(printable, *string)) {
            return true;
        }
    }
    return false;
}

static GHashTable *text_set_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Wording *wording_new(const char *source, GHashTable *printable, GHashTable *literals) {
    Wording *wording = g_new(Wording, 1);
    *wording =
        (Wording){literals, text_set_new(), text_set_new(), g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GHashTable) keys = text_set_new();
    g_autoptr(GList) lines = g_hash_table_get_keys(printable);
    for (const GList *line = lines; line; line = line->next) {
        g_hash_table_add(keys, key_of(line->data));
    }
    g_autoptr(GPtrArray) runs = literals_find_runs(source);
    g_autofree char *template = sole_template(runs);
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        g_autofree char *text = fixed_text(run);
        g_autofree char *filled = g_strconcat(text, template, NULL);
        add_starts(wording, text);
        bool is_line = run->is_argument && (add_if_printed(wording, keys, text) ||
                                            add_if_printed(wording, keys, filled));
        if (!is_line && !has_printable(run, printable)) {
            g_ptr_array_add(wording->others, g_steal_pointer(&text));
        }
    }
    return wording;
}

void wording_free(Wording *wording) {
    g_hash_table_unref(wording->lines);
    g_hash_table_unref(wording->starts);
    g_ptr_array_unref(wording->others);
    g_free(wording);
}

bool wording_has_string(const Wording *wording, const char *line) {
    return line_is_reserved(line) || g_hash_table_contains(wording->literals, line);
}

bool wording_has_line(const Wording *wording, const char *line) {
    g_autofree char *key = key_of(line);
    return wording_has_string(wording, line) || g_hash_table_contains(wording->lines, key);
}

bool wording_has_start(const Wording *wording, const char *words) {
    g_autofree char *folded = fold(words);
    return g_hash_table_contains(wording->starts, folded);
}

const GPtrArray *wording_others(const Wording *wording) {
    return wording->others;
}
