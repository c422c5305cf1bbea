/* From a typed text to a line. The nearer a reading is to the text, the sooner it is tried. */
#include "answers/index.h"

#include "answers/blanks.h"
#include "answers/keywords.h"
#include "key/lines.h"
#include "key/order.h"

#include <string.h>

static const Match NO_MATCH = {0};

/* `rival` may be NULL. */
static Match match_of(const Line *line, const Line *rival, Reach reach) {
    return (Match){
        .line = line->text,
        .kind = line->kind,
        .reach = reach,
        .is_on_stderr = line->is_on_stderr,
        .may_quote = line->is_spelled_out,
        .rival = rival && rival->is_spelled_out && line->is_spelled_out ? rival->text : NULL,
        .doubt = line->kind == LINE_PART ? DOUBT_NO_VALUE
                 : rival                 ? DOUBT_WHICH_LINE
                                         : NO_DOUBT,
    };
}

static Match match_reserved(const Vocabulary *vocabulary, const char *line, Reach reach) {
    return match_of(g_hash_table_lookup(vocabulary->exact, line), NULL, reach);
}

/* Of lines that fold alike, such as `done` and `Done!`, the one that the text holds letter for
 * letter. If it holds several, the longest has the others in it. NULL if that settles nothing. */
static const Line *spelt_in(const GPtrArray *lines, const char *text) {
    const Line *longest = NULL;
    bool tied = false;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = lines->pdata[i];
        if (strstr(text, line->text) && (!longest || strlen(line->text) >= strlen(longest->text))) {
            tied = longest && strlen(line->text) == strlen(longest->text);
            longest = line;
        }
    }
    return tied ? NULL : longest;
}

static Match match_spelling(const GPtrArray *lines, const char *text) {
    const Line *first = lines->pdata[0];
    if (lines->len == 1) {
        return match_of(first, NULL, REACH_SPELLING);
    }
    const Line *second = lines->pdata[1];
    const Line *spelt = spelt_in(lines, text);
    if (spelt && (spelt->kind <= LINE_STDERR || first->kind > LINE_STDERR)) {
        return match_of(spelt, NULL, REACH_SPELLING);
    }
    // The source's own `nothing`, or the part of a line that is all of its words, is no rival.
    bool is_rival =
        second->kind != LINE_PART && first->kind != LINE_RESERVED && second->kind != LINE_RESERVED;
    return match_of(first, is_rival ? second : NULL, REACH_SPELLING);
}

static Match match_keyword(const Vocabulary *vocabulary, const char *text) {
    static const char *const LINES[MEANINGS + 1] = {[MEANS_NOTHING] = LINE_NOTHING,
                                                    [MEANS_CRASHES] = LINE_CRASHES,
                                                    [MEANS_NEVER_ENDS] = LINE_NEVER_ENDS};
    const char *line = LINES[keyword_meaning(text)];
    return line ? match_reserved(vocabulary, line, REACH_SPELLING) : NO_MATCH;
}

/* Of the lines with blanks that the text fits by `fewest` words or more, the one with most. */
static Match match_blanks(const Vocabulary *vocabulary, const char *text, int fewest) {
    const Line *best = NULL;
    const Line *rival = NULL;
    for (guint i = 0; i < vocabulary->blanked->len; i++) {
        const Line *line = vocabulary->blanked->pdata[i];
        int fit = blanks_fit(line->text, text);
        if (fit >= fewest) {
            rival = fit == fewest ? best : NULL;
            best = line;
            fewest = fit;
        }
    }
    Match match = best ? match_of(best, rival, REACH_SPELLING) : NO_MATCH;
    match.fills_blank = best != NULL;
    return match;
}

Match vocabulary_match_anything(const Vocabulary *vocabulary) {
    return match_blanks(vocabulary, "", 0);
}

/* What the source spells out may be filled in for the student, and what it computes may not. */
static Match match_shortening(const Vocabulary *vocabulary, const char *bare) {
    const Clues *clues = vocabulary_clues(vocabulary);
    const GPtrArray *starts = g_hash_table_lookup(clues->starts, bare);
    const GPtrArray *ends = g_hash_table_lookup(clues->ends, bare);
    const GPtrArray *lines = starts ? starts : ends;
    const Line *line = lines ? lines->pdata[0] : NULL;
    if (!line || line->kind > LINE_STDERR || (!starts && is_value(bare))) {
        return NO_MATCH;
    }
    const Line *rival = lines->len > 1 ? lines->pdata[1] : NULL;
    if (!rival && starts && ends && ends->pdata[0] != line) {
        rival = ends->pdata[0];
    }
    Match match = match_of(line, rival, REACH_GUESS);
    match.drops_start = !starts;
    match.doubt = line->is_spelled_out ? match.doubt : DOUBT_NO_VALUE;
    return match;
}

/* The one place at which two lists differ; else -1. */
static int sole_difference(char *const *left, char *const *right) {
    int place = (int)lines_shared_start(left, right);
    return left[place] && right[place] &&
                   g_strv_equal((const char *const *)left + place + 1,
                                (const char *const *)right + place + 1)
               ? place
               : -1;
}

/* A typo lies in one word, and makes of it no word that the program has. */
static Match match_typo(const Vocabulary *vocabulary, char *const *terms) {
    const Clues *clues = vocabulary_clues(vocabulary);
    const Line *found = NULL;
    bool is_computed = false;
    for (guint i = 0; i < vocabulary->models->len; i++) {
        const Line *model = vocabulary->models->pdata[i];
        int place = sole_difference(terms, model->terms);
        if (place < 0 || g_hash_table_contains(clues->terms, terms[place]) ||
            !is_typo(terms[place], model->terms[place]) ||
            g_hash_table_lookup(vocabulary->exact, model->text) != model) {
            continue;
        }
        if (found) {
            return match_of(found, model, REACH_GUESS);
        }
        found = model;
        is_computed =
            !model->is_spelled_out &&
            !(place == 0 && terms[1] && g_hash_table_lookup(clues->terms, model->terms[0]));
    }
    Match match = found ? match_of(found, NULL, REACH_GUESS) : NO_MATCH;
    match.doubt = is_computed ? DOUBT_TYPO_OR_VALUE : match.doubt;
    return match;
}

static bool is_word(const char *term) {
    return g_unichar_isalpha(g_utf8_get_char(term));
}

/* Whether the terms are the model's, with other values or other words of the program in some
 * places. After the start of a computed line, one value may be any word at all. */
static bool has_shape_of(const Clues *clues, char *const *terms, const Line *model) {
    bool shares_a_word = false;
    int differences = 0;
    bool has_stranger = false;
    guint i = 0;
    for (; terms[i] && model->terms[i]; i++) {
        const char *own = model->terms[i];
        if (g_str_equal(terms[i], own)) {
            shares_a_word |= is_word(own);
            continue;
        }
        bool is_stranger = !is_value(terms[i]) && !g_hash_table_contains(clues->terms, terms[i]);
        if (!(is_word(own) || is_value(own)) || !(is_word(terms[i]) || is_value(terms[i])) ||
            (is_stranger && (model->is_spelled_out || !shares_a_word))) {
            return false;
        }
        has_stranger |= is_stranger;
        differences++;
    }
    return !terms[i] && !model->terms[i] && shares_a_word && (!has_stranger || differences == 1);
}

/* Whether it is what log('caught', value) prints: a string that is no line, and then a value or
 * another string. */
static bool is_string_and_value(const Vocabulary *vocabulary, const char *text) {
    enum { MOST_WORDS = 12 };
    g_autoptr(GArray) words = find_words(text, MOST_WORDS);
    for (guint i = 0; i < words->len; i++) {
        int end = span_at(words, i).end;
        g_autofree char *head = fold_between(text, 0, end);
        const GPtrArray *lines = g_hash_table_lookup(vocabulary->spellings, head);
        const Line *line = lines ? lines->pdata[0] : NULL;
        const char *rest = text + end + strspn(text + end, ": ");
        g_autofree char *tail = line && line->kind > LINE_STDERR && *rest ? fold(rest) : NULL;
        if (tail && !strpbrk(rest, "(/") &&
            (is_value(rest) || g_hash_table_contains(vocabulary->strings, tail))) {
            return true;
        }
    }
    return false;
}

/* What follows `Uncaught` in an error's first line; NULL if the text is no such line. */
static const char *error_in(const char *text) {
    static Pattern error = BYTE_PATTERN("^(?:Uncaught )?(?=(?:[A-Z]\\w{0,20})?Error(?:: | \\[|$))");
    return pattern_skip(&error, text);
}

static Match match_shape(const Vocabulary *vocabulary, const char *text, char *const *terms) {
    const Clues *clues = vocabulary_clues(vocabulary);
    Match match = {.line = text, .kind = LINE_UNPRINTED, .reach = REACH_SHAPE};
    for (guint i = 0; i < vocabulary->models->len; i++) {
        const Line *model = vocabulary->models->pdata[i];
        if (has_shape_of(clues, terms, model)) {
            match.doubt = model->kind == LINE_STDERR ? DOUBT_STDERR : NO_DOUBT;
            return match;
        }
    }
    if (is_string_and_value(vocabulary, text)) {
        return match;
    }
    const char *error = error_in(text);
    g_autofree char *folded = error ? fold(error) : NULL;
    if (error && g_hash_table_contains(vocabulary->thrown, folded)) {
        match = match_reserved(vocabulary, LINE_CRASHES, REACH_GUESS);
        match.is_on_stderr = true;
        return match;
    }
    if (error && g_hash_table_size(vocabulary->thrown) > 0) {
        match.doubt = DOUBT_CRASH;
    }
    // A long number is more likely a student's or a date, and words in brackets are a remark.
    static Pattern no_output =
        TEXT_PATTERN("^\\d{5,}$|^[[{](?!object |Function)\\pL[\\pL\\s]*+[]}]$");
    match.kind = LINE_VALUE;
    return error || (is_value(text) && !pattern_matches(&no_output, text)) ? match : NO_MATCH;
}

static Match match_loosely(const Vocabulary *vocabulary, const char *text, Reach reach) {
    g_autofree char *folded = fold(text);
    g_autofree char *bare = without_diacritics(folded);
    const GPtrArray *lines = g_hash_table_lookup(vocabulary->spellings, folded);
    lines = lines ? lines : g_hash_table_lookup(vocabulary->bare, bare);
    Match spelt = lines ? match_spelling(lines, text) : match_keyword(vocabulary, text);
    spelt = spelt.line ? spelt : match_blanks(vocabulary, text, 1);
    if (spelt.line && spelt.kind <= LINE_STDERR) {
        return spelt;
    }
    Match shortened =
        spelt.line || reach >= REACH_GUESS ? match_shortening(vocabulary, bare) : NO_MATCH;
    if (spelt.line && !spelt.doubt) {
        spelt.doubt = shortened.line ? DOUBT_WHICH_LINE : NO_DOUBT;
    }
    if (spelt.line || reach < REACH_GUESS) {
        return spelt;
    }
    g_auto(GStrv) terms = find_terms(text);
    Match typo = match_typo(vocabulary, terms);
    if (shortened.line && typo.line && typo.line != shortened.line) {
        shortened.doubt = DOUBT_WHICH_LINE;
    }
    if (shortened.line || typo.line) {
        return shortened.line ? shortened : typo;
    }
    return reach == REACH_SHAPE ? match_shape(vocabulary, text, terms) : NO_MATCH;
}

Match vocabulary_match(const Vocabulary *vocabulary, const char *text, Reach reach) {
    static Pattern ellipsis = TEXT_PATTERN("(?:\\.\\.\\.|…)\\W{0,4}$");
    const Line *line = g_hash_table_lookup(vocabulary->exact, text);
    if (line && line->kind <= LINE_STDERR) {
        return match_of(line, NULL, REACH_EXACT);
    }
    if (reach == REACH_EXACT || strlen(text) > (size_t)vocabulary_longest_text(vocabulary)) {
        return NO_MATCH;
    }
    Match match = match_loosely(vocabulary, text, reach);
    if (match.line && !match.doubt && pattern_matches(&ellipsis, text) &&
        !pattern_matches(&ellipsis, match.line)) {
        match.doubt = DOUBT_TRAILS_OFF;
    }
    return match;
}
