#include "answers/index.h"

#include "key/lines.h"

#include <string.h>

static const Match NO_MATCH = {MATCH_NONE, NULL, NULL};

static bool is_too_long(const Vocabulary *vocabulary, const char *text) {
    return strlen(text) > (size_t)vocabulary_longest_text(vocabulary);
}

const char *vocabulary_find(const Vocabulary *vocabulary, const char *text) {
    return g_hash_table_lookup(vocabulary->printable, text);
}

/* Of lines that fold alike, such as `done` and `Done!`, the one that the text holds letter for
 * letter. If it holds several, the longest has the others in it. NULL if that settles nothing. */
static const char *spelt_in(const GPtrArray *lines, const char *text) {
    const char *longest = NULL;
    bool tied = false;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (strstr(text, line) && (!longest || strlen(line) >= strlen(longest))) {
            tied = longest && strlen(line) == strlen(longest);
            longest = line;
        }
    }
    return tied ? NULL : longest;
}

static Match match_spelling(const Vocabulary *vocabulary, const char *folded, const char *text) {
    const GPtrArray *lines = g_hash_table_lookup(vocabulary->spellings, folded);
    if (!lines) {
        return NO_MATCH;
    }
    const char *first = lines->pdata[0]; // printable lines were added before the others
    const char *spelt = lines->len == 1 ? first : spelt_in(lines, text);
    if (!vocabulary_find(vocabulary, first)) {
        return (Match){MATCH_UNPRINTED, spelt ? spelt : first, NULL};
    }
    if (spelt && vocabulary_find(vocabulary, spelt)) {
        return (Match){MATCH_LOOSE, spelt, NULL};
    }
    return (Match){MATCH_LOOSE, first, spelt ? spelt : lines->pdata[1]};
}

static Match match_abbreviation(const Vocabulary *vocabulary, const char *folded) {
    const Match *known = g_hash_table_lookup(vocabulary->abbreviations, folded);
    // Printable lines were added first here too, so the rest abbreviate only unprinted texts.
    return known && vocabulary_find(vocabulary, known->line) ? *known : NO_MATCH;
}

Match vocabulary_match(const Vocabulary *vocabulary, const char *text) {
    const char *exact = vocabulary_find(vocabulary, text);
    if (exact) {
        return (Match){MATCH_EXACT, exact, NULL};
    }
    if (is_too_long(vocabulary, text)) {
        return NO_MATCH;
    }
    g_autofree char *folded = fold(text);
    Match match = match_spelling(vocabulary, folded, text);
    if (match.kind == MATCH_UNPRINTED) {
        match.rival = match_abbreviation(vocabulary, folded).line;
    }
    return match;
}

/* Tries each known word of which the one at `span` may be a typo. */
static Match match_respelt(const Vocabulary *vocabulary, const char *text, Span span, int slips) {
    g_autofree char *typed = fold_between(text, span.start, span.end);
    g_autoptr(GList) lines = NULL;
    bool is_in_source = false;
    GHashTableIter words;
    void *word = NULL;
    g_hash_table_iter_init(&words, vocabulary->words);
    while (g_hash_table_iter_next(&words, &word, NULL)) {
        if (is_typo(typed, word, slips)) {
            g_autofree char *respelt =
                g_strdup_printf("%.*s%s%s", span.start, text, (char *)word, text + span.end);
            g_autofree char *folded = fold(respelt);
            // The typed text spells out none of the lines, so it cannot choose among them.
            Match match = match_spelling(vocabulary, folded, "");
            if (match.line) {
                g_autofree char *start = g_strdup_printf("%.*s%s", span.start, text, (char *)word);
                is_in_source = wording_has_line(vocabulary->wording, match.line) ||
                               wording_has_start(vocabulary->wording, start);
            }
            const char *found[] = {match.line, match.rival};
            for (size_t i = 0; i < G_N_ELEMENTS(found) && found[i]; i++) {
                lines = g_list_insert_sorted(lines, (char *)found[i], (GCompareFunc)strcmp);
            }
        }
    }
    if (!lines) {
        return NO_MATCH;
    }
    MatchKind kind = !vocabulary_find(vocabulary, lines->data) ? MATCH_UNPRINTED
                     : is_in_source                            ? MATCH_TYPO
                                                               : MATCH_NEAR_VALUE;
    return (Match){kind, lines->data, lines->next ? lines->next->data : NULL};
}

/* A typo lies in one word, and makes of it no word that the program has. */
static Match match_typo(const Vocabulary *vocabulary, const char *text) {
    g_autoptr(GArray) words = find_words(text, MOST_LINE_WORDS);
    for (guint i = 0; i < words->len; i++) {
        Span span = span_at(words, i);
        g_autofree char *word = fold_between(text, span.start, span.end);
        if (g_unichar_isalpha(g_utf8_get_char(word)) &&
            !g_hash_table_contains(vocabulary->words, word)) {
            Match match = match_respelt(vocabulary, text, span, 1);
            return match.line ? match : match_respelt(vocabulary, text, span, 2);
        }
    }
    return NO_MATCH;
}

Match vocabulary_guess(const Vocabulary *vocabulary, const char *text) {
    if (is_too_long(vocabulary, text)) {
        return NO_MATCH;
    }
    g_autofree char *folded = fold(text);
    Match abbreviation = match_abbreviation(vocabulary, folded);
    Match typo = match_typo(vocabulary, text);
    if (!abbreviation.line) {
        return typo;
    }
    if (!abbreviation.rival) {
        abbreviation.rival = typo.line == abbreviation.line ? typo.rival : typo.line;
    }
    return abbreviation;
}

/* The printable line that the most words from `first` on spell out, and how many they are. */
static const char *mention_at(const Vocabulary *vocabulary, const char *text, const GArray *words,
                              guint first, guint *count) {
    for (*count = MIN(words->len - first, (guint)vocabulary->most_words); *count > 0; --*count) {
        Span last = span_at(words, first + *count - 1);
        g_autofree char *part = text_between(text, span_at(words, first).start, last.end);
        Match match = vocabulary_match(vocabulary, part);
        if (match.line && match.kind != MATCH_UNPRINTED && !line_is_reserved(match.line)) {
            return match.line;
        }
    }
    return NULL;
}

int vocabulary_mentions(const Vocabulary *vocabulary, const char *text, GPtrArray *lines) {
    g_autoptr(GArray) words = find_words(text, MOST_TEXT_WORDS);
    int left_over = 0;
    for (guint i = 0, count = 0; i < words->len; i += MAX(count, 1)) {
        const char *line = mention_at(vocabulary, text, words, i, &count);
        if (line) {
            g_ptr_array_add(lines, (char *)line);
        } else {
            left_over++;
        }
    }
    return left_over;
}
