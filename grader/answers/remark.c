/* A remark after the output: `red (sync)`, `green <- a tick`, `blue // timer`. */
#include "answers/reader.h"

#include "key/lines.h"
#include "key/names.h"

#include <stdlib.h>
#include <string.h>

static Pattern OPENER =
    TEXT_PATTERN("(?<=\\S)(?:[ \\t]*+(?://|/\\*|<-{1,3}|<=|[-=]{1,2}>|[←→⇐⇒—(\\[（：])|"
                 ":(?=\\s)|[ \\t]++(?:#|(?:--?|–)(?=\\s))|\\t)\\s*+(?=\\S)");

bool is_hedge(const char *text) {
    static Pattern hedge = TEXT_PATTERN(
        "^\\W*+(?:or|either)\\b|\\b(?:any|either|random|reverse|other) (?:order|way)|vice versa|"
        "^\\W*+(?:(?:it|this|is|will|does|gets) ){0,3}(?:never|not|\\w{2,4}n['’]t)"
        "(?: be| gets?)? (?:print|log|run|fire|call|exec|reach|show)|"
        "^\\W*+(?:never|cancell?ed|cleared|skipped|maybe|optional)\\W*+$|"
        "(?:^|[\\s(])(?:[x×*] ?\\d++|\\d++ ?(?:[x×]|times)|(?:two|three|four|five) times|twice|"
        "repeated|forever)\\W*+$");
    return pattern_matches(&hedge, text);
}

/* Whether a remark that opens with a bracket has that bracket closed at its end and no sooner. */
static bool is_one_bracket(const char *remark) {
    static Pattern bracketed =
        TEXT_PATTERN("^(?:(\\((?:[^()]++|(?1))*+\\))|\\[[^][]*+\\]|（[^（）]*+）)"
                     "[\\s.,;*_`'\"]{0,4}$|^[^(\\[（]");
    return pattern_matches(&bracketed, remark);
}

static Parse *read_head(const Reader *reader, const char *head) {
    Parse *parse = read_in_full(reader, head);
    parse = parse ? parse : read_item(reader, head, UNPRINTED);
    return parse ? parse : read_list(reader, head, GUESSED);
}

static bool names_other_line(const Reader *reader, const Parse *parse, const char *words) {
    Reader inner = *reader;
    inner.is_alone = false;
    g_autoptr(Parse) named = read_in_full(&inner, words);
    if (!named || named->items->len == 0) {
        return named;
    }
    const char *line = parse_item(named, 0).line;
    return vocabulary_find(reader->vocabulary, line) &&
           (named->items->len > 1 || line != parse_item(parse, parse->items->len - 1).line);
}

/* The place in the order that a remark such as `3rd` gives its line; else 0. */
static int place_in(const char *words) {
    static Pattern number = TEXT_PATTERN("^#?[1-9]\\d{0,3}(?:st|nd|rd|th)?\\W*+$");
    static const char *const ORDINALS[] = {"first", "second", "third", "fourth", "fifth", "sixth"};
    if (pattern_matches(&number, words)) {
        return (int)strtol(words + (*words == '#'), NULL, 10);
    }
    g_autofree char *word = strlen(words) <= sizeof "second)." ? fold(words) : NULL;
    unsigned index = name_index(ORDINALS, G_N_ELEMENTS(ORDINALS), word);
    return index < G_N_ELEMENTS(ORDINALS) ? (int)index + 1 : 0;
}

static void weigh_remark(const Reader *reader, const char *text, const char *words, Parse *parse) {
    if (is_hedge(words) || names_other_line(reader, parse, words)) {
        parse->doubt = doubt_about(reader, text, "has a remark that may change what it predicts");
    }
    parse->rank = place_in(words);
    vocabulary_mentions(reader->vocabulary, words, parse->mentioned);
    parse->undone |= UNDID_REMARK;
}

static Parse *read_at(const Reader *reader, const char *text, Span opener) {
    static Pattern value =
        TEXT_PATTERN("^[-:：=–—]\\s*+(?:-?\\d[\\d.]*+|true|false|null|undefined)$");
    const char *remark = text + opener.start + strspn(text + opener.start, " \t");
    enum { LONGEST_REMARK = 4000 };
    if (strlen(remark) > LONGEST_REMARK || !is_one_bracket(remark) ||
        pattern_matches(&value, remark) || (reader->is_in_list && *remark != '(')) {
        return NULL;
    }
    const char *line = vocabulary_match(reader->vocabulary, remark).line;
    if (line && line_is_ending(line)) {
        return NULL;
    }
    g_autofree char *head = text_between(text, 0, opener.start);
    g_autoptr(Parse) parse = read_head(reader, head);
    if (!parse || parse->items->len == 0) {
        return g_steal_pointer(&parse);
    }
    // `timer (5 ms)` is no remark on `timer` where the program prints `timer (10 ms)`.
    Item last = parse_item(parse, parse->items->len - 1);
    bool is_own_mark = vocabulary_continues(
        reader->vocabulary, last.guessed_from ? last.guessed_from : last.line, remark);
    // Before a colon, a word that merely resembles a line is more likely a heading.
    if (last.guessed_from && (is_own_mark || *remark == ':')) {
        return NULL;
    }
    if (is_own_mark) {
        return parse_doubt(doubt_about(reader, text, "may be one line, or end in a remark"));
    }
    if (!parse->doubt) {
        weigh_remark(reader, text, text + opener.end, parse);
    }
    return g_steal_pointer(&parse);
}

Parse *read_remarked(const Reader *reader, const char *text) {
    enum { MOST_OPENERS = 12 };
    g_autoptr(GArray) openers = pattern_spans(&OPENER, text, MOST_OPENERS);
    Parse *parse = NULL;
    // The longest head wins, since a printed line may hold what looks like a remark.
    for (guint i = openers->len; i > 0 && !parse; i--) {
        parse = read_at(reader, text, span_at(openers, i - 1));
    }
    return parse;
}

char *without_remark(const char *text) {
    g_autoptr(GArray) openers = pattern_spans(&OPENER, text, 1);
    return text_between(text, 0, openers->len > 0 ? span_at(openers, 0).start : (int)strlen(text));
}
