#include "answers/ticks.h"

#include "answers/keywords.h"
#include "answers/reader.h"
#include "key/lines.h"

#include <string.h>

enum { LONGEST_TEXT = 4096, MOST_WORDS = 64 };

/* Labels that are run together must be in their order, or `bad` would be three. 0 if the word is
 * anything else. */
static guint read_word(const char *word, const char *labels) {
    guint ticked = 0;
    for (const char *from = labels; *word; word++) {
        from = strchr(from, g_ascii_toupper(*word));
        if (!from) {
            return 0;
        }
        ticked |= 1U << (from++ - labels);
    }
    return ticked;
}

/* Without a heading such as `Answer:`. Any other heading may say that these are the wrong ones. */
static const char *after_heading(const char *row) {
    const char *colon = strchr(row, ':');
    g_autofree char *heading = colon ? g_strndup(row, (size_t)(colon - row)) : NULL;
    return heading && keyword_meaning(heading) == MEANS_ANSWER ? colon + 1 : row;
}

/* What a row ticks; 0 if it has other text. Only a word that is alone may be in round brackets or
 * end in a stop, since `a) C` and `1. 3` are items of a list. */
static guint read_labels(const char *row, const char *labels) {
    static Pattern opening = TEXT_PATTERN("^\\s*+(?:[-*•]\\s++)?");
    static Pattern word = TEXT_PATTERN("[^\\s,;/&+、]++");
    static Pattern alone = TEXT_PATTERN("^[(\\[\"'“‘*`]*+([\\pL\\d]++)[)\\]\"'”’*`.。]*+$");
    static Pattern listed = TEXT_PATTERN("^[\\[\"'“‘*`]*+([\\pL\\d]++)[\\]\"'”’*`]*+([.。]?)$");
    g_autofree char *plain = g_utf8_normalize(row, -1, G_NORMALIZE_ALL_COMPOSE);
    const char *text = pattern_skip(&opening, after_heading(plain));
    g_autoptr(GArray) spans = pattern_spans(&word, text, MOST_WORDS);
    guint ticked = 0;
    for (guint i = 0; i < spans->len; i++) {
        g_autofree char *typed = text_between(text, span_at(spans, i).start, span_at(spans, i).end);
        g_auto(GStrv) parts = pattern_groups(spans->len == 1 ? &alone : &listed, typed);
        bool is_last = i + 1 == spans->len;
        if (!parts || (!is_last && parts[2] && *parts[2]) || spans->len == MOST_WORDS) {
            return 0;
        }
        guint more = spans->len == 1 || !parts[1][1] ? read_word(parts[1], labels) : 0;
        Meaning meaning = keyword_meaning(parts[1]);
        bool joins = ticked && !is_last && (meaning == MEANS_OR || meaning == MEANS_THEN);
        if (more & ticked || (!more && !joins)) {
            return 0;
        }
        ticked |= more;
    }
    return ticked;
}

static bool says_nothing(const Row *row) {
    return row->kind >= ROW_FRAME || keyword_meaning(row->text) == MEANS_ANSWER;
}

static bool has_several(guint bits) {
    return bits & (bits - 1);
}

Ticks ticks_read(const Printout *printout, const char *const *names, const char *text,
                 size_t length, const char *labels) {
    if (length > LONGEST_TEXT || !g_utf8_validate_len(text, length, NULL)) {
        return (Ticks){.has_other_text = true};
    }
    g_autoptr(Phrases) pool = phrases_new();
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) spaced = g_hash_table_new(NULL, NULL);
    lines_append_spaced(lines, spaced, text, length, LONGEST_TEXT);
    int tries_left = MAX_ANSWER_LINES;
    Reader reader = {printout, printout->vocabulary, pool, &tries_left, false};
    g_autoptr(GArray) rows = sort_rows(&reader, names, lines, spaced);

    Ticks ticks = {0};
    bool has_list = false;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        guint more = row->kind == ROW_COMMENT ? 0 : read_labels(row->text, labels);
        has_list |= has_several(more);
        // A list beside other labels may be the possible ones beside the impossible ones.
        bool is_doubtful = (row->is_also_a_name && rows->len > 1) || more & ticks.ticked ||
                           (has_list && ticks.ticked);
        ticks.has_other_text |= more ? is_doubtful : !says_nothing(row);
        ticks.ticked |= more;
    }
    return ticks;
}
