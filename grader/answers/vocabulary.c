#include "answers/index.h"

#include "answers/blanks.h"
#include "answers/literals.h"
#include "key/lines.h"

#include <string.h>

/* Every text that is no line is compared with every model. What a line beyond these limits would
 * have explained goes to a person. */
enum { MOST_MODELS = 400, LONGEST_MODEL = 400, MOST_WORDS = 24 };

static void line_free(void *data) {
    Line *line = data;
    g_free(line->text);
    g_strfreev(line->terms);
    g_free(line);
}

static void index_add(GHashTable *index, const char *key, Line *line) {
    GPtrArray *lines = g_hash_table_lookup(index, key);
    if (!lines && *key) {
        lines = g_ptr_array_new();
        g_hash_table_insert(index, g_strdup(key), lines);
    }
    if (lines && (lines->len == 0 || lines->pdata[lines->len - 1] != line)) {
        g_ptr_array_add(lines, line);
    }
}

static void index_part(GHashTable *index, Line *line, int start, int end) {
    g_autofree char *folded = fold_between(line->text, start, end);
    g_autofree char *bare = without_diacritics(folded);
    index_add(index, bare, line);
}

/* A line is shortened to its first or last words, or to three or more of its first letters. */
static void index_shortenings(Clues *clues, Line *line, const GArray *words) {
    enum { FEWEST_LETTERS = 3 };
    for (guint i = 1; i < words->len; i++) {
        index_part(clues->starts, line, 0, span_at(words, i - 1).end);
        index_part(clues->ends, line, span_at(words, i).start, (int)strlen(line->text));
    }
    const char *at = line->text;
    for (int letters = 0; letters < MOST_WORDS && g_unichar_isalpha(g_utf8_get_char(at));
         letters++) {
        if (letters >= FEWEST_LETTERS) {
            index_part(clues->starts, line, 0, (int)(at - line->text));
        }
        at = g_utf8_next_char(at);
    }
}

static void add_terms(Clues *clues, char **terms, bool is_in_source) {
    for (; *terms; terms++) {
        if (is_in_source || !g_hash_table_contains(clues->terms, *terms)) {
            g_hash_table_insert(clues->terms, g_strdup(*terms), GINT_TO_POINTER(is_in_source));
        }
    }
}

static Line *add_model(Vocabulary *vocabulary, const char *text, LineKind kind) {
    Line *line = g_new(Line, 1);
    *line = (Line){.text = g_strdup(text), .kind = kind};
    g_ptr_array_add(vocabulary->lines, line);
    if (kind != LINE_RESERVED && kind != LINE_PART && vocabulary->models->len < MOST_MODELS &&
        strlen(text) <= LONGEST_MODEL) {
        g_ptr_array_add(vocabulary->models, line);
    }
    return line;
}

static Line *add_line(Vocabulary *vocabulary, const char *text, LineKind kind) {
    Line *line = g_hash_table_lookup(vocabulary->exact, text);
    if (line) {
        return line;
    }
    line = add_model(vocabulary, text, kind);
    g_hash_table_insert(vocabulary->exact, line->text, line);
    g_autofree char *folded = fold(text);
    g_autofree char *bare = without_diacritics(folded);
    index_add(vocabulary->spellings, folded, line);
    index_add(vocabulary->bare, bare, line);
    if (strstr(text, ", ") && !is_value(text)) {
        g_autofree char *without_commas = fold(g_strdelimit(bare, ",", ' '));
        index_add(vocabulary->bare, without_commas, line);
    }
    vocabulary->most_bytes = MAX(vocabulary->most_bytes, (int)strlen(text));
    return line;
}

static void add_lines(Vocabulary *vocabulary, const GPtrArray *texts, LineKind kind) {
    for (guint i = 0; i < texts->len; i++) {
        add_line(vocabulary, texts->pdata[i], kind)->is_on_stderr |= kind == LINE_STDERR;
    }
}

/* The program's line that a literal spells out. A helper may put marks between joined strings. */
static Line *line_spelled_by(const Vocabulary *vocabulary, const char *text, LiteralKind kind) {
    g_autofree char *folded = kind == LITERAL_JOINED ? fold(text) : NULL;
    const GPtrArray *alike = folded ? g_hash_table_lookup(vocabulary->spellings, folded) : NULL;
    return alike && alike->len == 1 ? alike->pdata[0]
                                    : g_hash_table_lookup(vocabulary->exact, text);
}

/* A string is no part of a line that has a string of its own, as `tick` is none of `tick 2`. */
static bool is_part_of_a_line(const Vocabulary *vocabulary, const char *text,
                              GHashTable *literals) {
    for (guint i = 0; i < vocabulary->models->len; i++) {
        const Line *line = vocabulary->models->pdata[i];
        const Literal *own = g_hash_table_lookup(literals, line->text);
        if (line->kind <= LINE_STDERR && strstr(line->text, text) &&
            (!own || own->kind == LITERAL_JOINED)) {
            return true;
        }
    }
    return false;
}

static void add_literal(Vocabulary *vocabulary, const char *text, GHashTable *literals) {
    LiteralKind kind = ((const Literal *)g_hash_table_lookup(literals, text))->kind;
    if (strlen(text) <= LONGEST_MODEL) {
        g_ptr_array_add(vocabulary->literals, g_strdup(text));
    }
    if (kind == LITERAL_TEMPLATE) {
        add_model(vocabulary, text, LINE_UNPRINTED);
        return;
    }
    g_hash_table_add(vocabulary->strings, fold(text));
    Line *line = line_spelled_by(vocabulary, text, kind);
    if (!line && !is_part_of_a_line(vocabulary, text, literals)) {
        line = add_line(vocabulary, text, LINE_UNPRINTED);
    } else if (!line && kind != LITERAL_PIECE) {
        line = add_line(vocabulary, text, LINE_PART);
    }
    if (line) {
        line->is_spelled_out = true;
    }
}

static GHashTable *table_new(GDestroyNotify free_value) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

Vocabulary *vocabulary_new(const Sources *sources) {
    static const char *const RESERVED[] = {LINE_NOTHING, LINE_CRASHES, LINE_NEVER_ENDS};
    const GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    Vocabulary *vocabulary = g_new(Vocabulary, 1);
    *vocabulary = (Vocabulary){
        .lines = g_ptr_array_new_with_free_func(line_free),
        .exact = g_hash_table_new(g_str_hash, g_str_equal),
        .spellings = table_new(unref),
        .bare = table_new(unref),
        .models = g_ptr_array_new(),
        .blanked = g_ptr_array_new(),
        .strings = table_new(NULL),
        .literals = g_ptr_array_new_with_free_func(g_free),
        .thrown = table_new(NULL),
        .clues = g_new0(Clues, 1),
    };
    add_lines(vocabulary, sources->printed, LINE_PRINTED);
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++) {
        add_line(vocabulary, RESERVED[i], LINE_RESERVED)->is_spelled_out = true;
    }
    add_lines(vocabulary, sources->errors, LINE_STDERR);
    add_lines(vocabulary, sources->supposed, LINE_UNPRINTED);
    // Sorted, so that a message names the same two rivals on every run.
    g_autoptr(GList) texts =
        g_list_sort(g_hash_table_get_keys(sources->literals), (GCompareFunc)strcmp);
    for (const GList *text = texts; text; text = text->next) {
        add_literal(vocabulary, text->data, sources->literals);
    }
    for (guint i = 0; i < vocabulary->models->len; i++) {
        Line *line = vocabulary->models->pdata[i];
        // In `Loading…`, which the source spells out, nothing varies.
        if (line->kind <= LINE_STDERR && !line->is_spelled_out && strstr(line->text, BLANK)) {
            g_ptr_array_add(vocabulary->blanked, line);
        }
    }
    for (guint i = 0; i < sources->thrown->len; i++) {
        g_hash_table_add(vocabulary->thrown, fold(sources->thrown->pdata[i]));
    }
    return vocabulary;
}

static void add_clues_to(Clues *clues, Line *line) {
    g_autoptr(GArray) words = find_words(line->text, MOST_WORDS);
    if (line->kind != LINE_RESERVED && strlen(line->text) <= LONGEST_MODEL) {
        index_shortenings(clues, line, words);
    }
    clues->most_words = MAX(clues->most_words, (int)words->len);
    clues->prints_values |= line->kind == LINE_PRINTED && is_value(line->text);
}

const Clues *vocabulary_clues(const Vocabulary *vocabulary) {
    Clues *clues = vocabulary->clues;
    if (clues->terms) {
        return clues;
    }
    const GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    *clues =
        (Clues){.starts = table_new(unref), .ends = table_new(unref), .terms = table_new(NULL)};
    for (guint i = 0; i < vocabulary->lines->len; i++) {
        Line *line = vocabulary->lines->pdata[i];
        if (g_hash_table_lookup(vocabulary->exact, line->text) == line) { // and is no template
            add_clues_to(clues, line);
        }
    }
    for (guint i = 0; i < vocabulary->models->len; i++) {
        Line *model = vocabulary->models->pdata[i];
        model->terms = find_terms(model->text);
        add_terms(clues, model->terms, false);
    }
    for (guint i = 0; i < vocabulary->literals->len; i++) {
        g_auto(GStrv) terms = find_terms(vocabulary->literals->pdata[i]);
        add_terms(clues, terms, true);
    }
    return clues;
}

void vocabulary_free(Vocabulary *vocabulary) {
    if (vocabulary) {
        Clues *clues = vocabulary->clues;
        GHashTable *tables[] = {vocabulary->exact,   vocabulary->spellings, vocabulary->bare,
                                vocabulary->strings, vocabulary->thrown,    clues->starts,
                                clues->ends,         clues->terms};
        for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
            g_clear_pointer(&tables[i], g_hash_table_unref);
        }
        g_free(clues);
        g_ptr_array_unref(vocabulary->literals);
        g_ptr_array_unref(vocabulary->models);
        g_ptr_array_unref(vocabulary->blanked);
        g_ptr_array_unref(vocabulary->lines);
        g_free(vocabulary);
    }
}

int vocabulary_most_words(const Vocabulary *vocabulary) {
    return vocabulary_clues(vocabulary)->most_words;
}

int vocabulary_most_bytes(const Vocabulary *vocabulary) {
    return vocabulary->most_bytes;
}

int vocabulary_longest_text(const Vocabulary *vocabulary) {
    enum { WIDEST_CHARACTER = 3, PADDING = 120 };
    return WIDEST_CHARACTER * vocabulary->most_bytes + PADDING;
}

bool vocabulary_prints_values(const Vocabulary *vocabulary) {
    return vocabulary_clues(vocabulary)->prints_values;
}
