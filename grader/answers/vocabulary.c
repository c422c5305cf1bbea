#include "answers/index.h"

#include "key/lines.h"

#include <string.h>

static const struct {
    const char *typed, *line;
} SYNONYMS[] = {
    {"no output", LINE_NOTHING},
    {"prints nothing", LINE_NOTHING},
    {"crash", LINE_CRASHES},
    {"never exits", LINE_NEVER_ENDS},
    {"hangs", LINE_NEVER_ENDS},
    {"runs forever", LINE_NEVER_ENDS},
    {"infinite loop", LINE_NEVER_ENDS},
};

static char *stem_key(const char *head, const char *mark) {
    g_autofree char *folded = fold(head);
    return g_strdup_printf("%s\n%.*s", folded, (int)(g_utf8_next_char(mark) - mark), mark);
}

static void add_spelling(Vocabulary *vocabulary, const char *line) {
    g_autofree char *folded = fold(line);
    if (!*folded) {
        return;
    }
    GPtrArray *lines = g_hash_table_lookup(vocabulary->spellings, folded);
    if (!lines) {
        lines = g_ptr_array_new();
        g_hash_table_insert(vocabulary->spellings, g_steal_pointer(&folded), lines);
    }
    g_ptr_array_add(lines, (char *)line);
}

static void add_abbreviation(Vocabulary *vocabulary, const char *text, int length, Match match) {
    g_autofree char *folded = fold_between(text, 0, length);
    Match *known = g_hash_table_lookup(vocabulary->abbreviations, folded);
    if (!known && *folded) {
        known = g_new(Match, 1);
        *known = match;
        // The comma-less form of a line, which passes for a typo, leaves out nothing.
        if (match.kind != MATCH_TYPO && !wording_has_line(vocabulary->wording, match.line)) {
            known->kind = MATCH_VALUELESS;
        }
        g_hash_table_insert(vocabulary->abbreviations, g_steal_pointer(&folded), known);
    } else if (known && !known->rival && known->line != match.line) {
        known->rival = match.line;
    }
}

/* How the first `length` bytes abbreviate the line. `count` does not stand for `count: 3`, since
 * the 3 is part of the prediction; `F` does stand for `F: timeout 0`. */
static Match abbreviation_of(const char *line, int length) {
#define VALUE "(?:\\d|\\b(?:true|false|null|undefined|NaN)\\b|[\\[{=])"
    static Pattern value = TEXT_PATTERN(VALUE);
    static Pattern tagged_words =
        TEXT_PATTERN("^\\W?\\w{1,2}[^\\w\\s]*+\\s*+[^\\w\\[{=]*+(?!" VALUE ")\\pL");
    bool hides_value = pattern_matches(&value, line + length) &&
                       !(length <= 3 && pattern_matches(&tagged_words, line));
    return (Match){hides_value ? MATCH_VALUELESS : MATCH_ABBREVIATION, line, NULL};
}

static void add_starts(Vocabulary *vocabulary, const char *line, const GArray *words) {
    enum { FEWEST_LETTERS = 3, MOST_LETTERS = 12 };
    for (guint i = 0; i < words->len; i++) {
        Span word = span_at(words, i);
        const char *mark = line + word.end + strspn(line + word.end, " ");
        if (*mark) {
            g_autofree char *head = text_between(line, 0, word.end);
            g_hash_table_add(vocabulary->stems, stem_key(head, mark));
            add_abbreviation(vocabulary, line, word.end, abbreviation_of(line, word.end));
        }
    }
    const char *at = line;
    for (int letters = 0; letters < MOST_LETTERS && g_unichar_isalpha(g_utf8_get_char(at));) {
        if (letters++ >= FEWEST_LETTERS) {
            int length = (int)(at - line);
            add_abbreviation(vocabulary, line, length, abbreviation_of(line, length));
        }
        at = g_utf8_next_char(at);
    }
}

static void add_shortenings(Vocabulary *vocabulary, const char *line) {
    static Pattern tag =
        TEXT_PATTERN("^(?:[^:：]{1,40}[:：]|\\W?\\w{1,3}(?:[.)\\]]| -)\\s)\\s*+(?=\\S)");
    const char *tail = pattern_skip(&tag, line);
    if (tail) {
        add_abbreviation(vocabulary, tail, (int)strlen(tail), (Match){MATCH_TAIL, line, NULL});
    }
    size_t length = strlen(line);
    if (length > 2 && line[length - 2] == ' ' && g_ascii_isalpha(line[length - 1])) { // `tick B`
        add_abbreviation(vocabulary, line + length - 1, 1, (Match){MATCH_ABBREVIATION, line, NULL});
    }
    if (strpbrk(line, ",;")) {
        g_autofree char *spaced = g_strdelimit(g_strdup(line), ",;", ' ');
        add_abbreviation(vocabulary, spaced, (int)length, (Match){MATCH_TYPO, line, NULL});
    }
}

static void add_line(Vocabulary *vocabulary, const char *line) {
    add_spelling(vocabulary, line);
    g_autoptr(GArray) words = find_words(line, MOST_LINE_WORDS);
    for (guint i = 0; i < words->len; i++) {
        Span word = span_at(words, i);
        if (g_unichar_isalpha(g_utf8_get_char(line + word.start))) {
            g_hash_table_add(vocabulary->words, fold_between(line, word.start, word.end));
        }
    }
    vocabulary->has_open_line |= g_str_has_suffix(line, ":") || g_str_has_suffix(line, "：");
    vocabulary->most_bytes = MAX(vocabulary->most_bytes, (int)strlen(line));
    if (!line_is_reserved(line)) {
        add_starts(vocabulary, line, words);
        add_shortenings(vocabulary, line);
        if (vocabulary_find(vocabulary, line)) {
            vocabulary->most_words = MAX(vocabulary->most_words, (int)words->len);
        }
    }
}

/* `F` does not settle which of log('F:', 'yes') and log('F:', 'no') runs. */
static void add_rivals(Vocabulary *vocabulary) {
    const GPtrArray *others = wording_others(vocabulary->wording);
    for (guint i = 0; i < others->len; i++) {
        const char *text = others->pdata[i];
        g_autoptr(GArray) words = find_words(text, MOST_LINE_WORDS);
        for (guint j = 0; j < words->len; j++) {
            add_abbreviation(vocabulary, text, span_at(words, j).end,
                             (Match){MATCH_UNPRINTED, text, NULL});
        }
        add_shortenings(vocabulary, text);
    }
}

/* Sorted, so that a message names the same two rivals on every run. */
static GList *sorted_keys(GHashTable *table) {
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

/* Whether the program builds one of its lines out of this literal. */
static bool is_ingredient(const char *literal, const GList *printable, GHashTable *literals) {
    for (; printable; printable = printable->next) {
        if (strstr(printable->data, literal) && !g_hash_table_contains(literals, printable->data)) {
            return true;
        }
    }
    return false;
}

Vocabulary *vocabulary_new(const char *source, GHashTable *printable, GHashTable *literals) {
    Vocabulary *vocabulary = g_new0(Vocabulary, 1);
    vocabulary->wording = wording_new(source, printable, literals);
    vocabulary->printable = g_hash_table_new(g_str_hash, g_str_equal);
    vocabulary->spellings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    vocabulary->abbreviations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    vocabulary->stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    vocabulary->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_autoptr(GList) lines = sorted_keys(printable);
    lines = g_list_prepend(g_list_prepend(lines, LINE_CRASHES), LINE_NEVER_ENDS);
    lines = g_list_prepend(lines, LINE_NOTHING);
    for (const GList *line = lines; line; line = line->next) {
        if (!vocabulary_find(vocabulary, line->data)) {
            g_hash_table_add(vocabulary->printable, line->data);
            add_line(vocabulary, line->data);
        }
    }
    g_autoptr(GList) texts = sorted_keys(literals);
    for (const GList *text = texts; text; text = text->next) {
        if (!vocabulary_find(vocabulary, text->data) &&
            !is_ingredient(text->data, lines, literals)) {
            add_line(vocabulary, text->data);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SYNONYMS); i++) {
        Match match = {MATCH_ABBREVIATION, vocabulary_find(vocabulary, SYNONYMS[i].line), NULL};
        add_abbreviation(vocabulary, SYNONYMS[i].typed, (int)strlen(SYNONYMS[i].typed), match);
    }
    add_rivals(vocabulary);
    return vocabulary;
}

void vocabulary_free(Vocabulary *vocabulary) {
    if (vocabulary) {
        g_hash_table_unref(vocabulary->printable);
        g_hash_table_unref(vocabulary->spellings);
        g_hash_table_unref(vocabulary->abbreviations);
        g_hash_table_unref(vocabulary->stems);
        g_hash_table_unref(vocabulary->words);
        wording_free(vocabulary->wording);
        g_free(vocabulary);
    }
}

bool vocabulary_may_quote(const Vocabulary *vocabulary, const char *line) {
    return wording_has_string(vocabulary->wording, line);
}

bool vocabulary_has_word(const Vocabulary *vocabulary, const char *word) {
    g_autofree char *folded = fold(word);
    return g_hash_table_contains(vocabulary->words, folded);
}

bool vocabulary_has_open_line(const Vocabulary *vocabulary) {
    return vocabulary->has_open_line;
}

int vocabulary_most_words(const Vocabulary *vocabulary) {
    return vocabulary->most_words;
}

int vocabulary_most_bytes(const Vocabulary *vocabulary) {
    return vocabulary->most_bytes;
}

int vocabulary_longest_text(const Vocabulary *vocabulary) {
    enum { WIDEST_CHARACTER = 3, PADDING = 120 };
    return WIDEST_CHARACTER * vocabulary->most_bytes + PADDING;
}

bool vocabulary_continues(const Vocabulary *vocabulary, const char *head, const char *mark) {
    g_autofree char *key = stem_key(head, mark);
    return g_hash_table_contains(vocabulary->stems, key);
}
