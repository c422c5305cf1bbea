/* One row of output. The nearer a reading is to what was typed, the sooner it is tried. */
#include "answers/numbering.h"

#include <string.h>

/* `['red', 'green']`, or one end of an array that goes over several rows. */
static Parse *read_array(const Reader *reader, const char *text) {
    static Pattern closer = TEXT_PATTERN("\\][;.]?$");
    g_autoptr(GArray) closers = pattern_spans(&closer, text, 1);
    bool opens = *text == '[';
    if (!opens && closers->len == 0) {
        return NULL;
    }
    int end = closers->len > 0 ? span_at(closers, 0).start : (int)strlen(text);
    g_autofree char *inside = text_between(text, opens, end);
    g_autoptr(Parse) parse = read_in_full(reader, inside);
    if (!parse && reader->is_alone) {
        parse = read_list(reader, inside, UNPRINTED);
    }
    // Among other rows, a whole array is a prediction that the program prints one.
    if (!parse || (opens && closers->len > 0 && !reader->is_alone && parse->items->len > 1)) {
        return NULL;
    }
    parse->undone |= UNDID_SPELLING;
    return g_steal_pointer(&parse);
}

static Parse *read_body(const Reader *reader, const char *text) {
    g_autoptr(Parse) array = read_array(reader, text);
    if (array && array->items->len > 1 && vocabulary_match(reader->vocabulary, text).line) {
        return parse_doubt(doubt_about(reader, text, "could be one line or several"));
    }
    Parse *parse = read_in_full(reader, text);
    parse = parse ? parse : read_item(reader, text, UNPRINTED);
    parse = parse ? parse : g_steal_pointer(&array);
    if (reader->is_alone) {
        parse = parse ? parse : read_list(reader, text, GUESSED);
        parse = parse ? parse : read_list(reader, text, UNPRINTED);
    }
    parse = parse ? parse : read_remarked(reader, text);
    return parse || reader->is_alone ? parse : read_list(reader, text, GUESSED);
}

/* What follows a number or a heading. `2: tick` must not pass for `1: tick` by losing its tag. */
static Parse *read_after_tag(const Reader *reader, const char *text, const char *rest) {
    Parse *parse = read_body(reader, rest);
    for (guint i = 0; parse && !parse->doubt && i < parse->items->len; i++) {
        const char *typed = parse_item(parse, i).guessed_from;
        if (typed && vocabulary_guess(reader->vocabulary, typed).kind == MATCH_TAIL) {
            parse->doubt =
                doubt_about(reader, text, "ends as a printed line does, but starts otherwise");
        }
    }
    return parse;
}

static Parse *read_numbered(const Reader *reader, const char *text, Numbering numbering) {
    // The number may be the line's own: `1. Start` for `1: start`.
    g_autoptr(Parse) whole = reader->is_alone ? read_in_full(reader, text) : NULL;
    whole = whole ? whole : read_item(reader, text, UNPRINTED);
    if (whole) {
        bool has_rival = !vocabulary_find(reader->vocabulary, text) &&
                         vocabulary_match(reader->vocabulary, numbering.rest).line;
        return has_rival ? parse_doubt(doubt_about(reader, text, "may or may not be numbered"))
                         : g_steal_pointer(&whole);
    }
    g_autoptr(Parse) parse = read_after_tag(reader, text, numbering.rest);
    if (!parse || parse->doubt) {
        // Or the line's own, with a remark after it.
        g_autoptr(Parse) remarked = read_remarked(reader, text);
        bool is_only_the_number =
            remarked && remarked->items->len > 0 && reader->is_numbered &&
            strlen(parse_item(remarked, 0).line) <= (size_t)(numbering.rest - text);
        if (remarked && !remarked->doubt && !is_only_the_number) {
            return g_steal_pointer(&remarked);
        }
    }
    parse = parse ? parse : read_unknown(reader, numbering.rest);
    parse->undone |= UNDID_NUMBERING;
    parse->rank = numbering.number;
    return g_steal_pointer(&parse);
}

static const char *skip_bullets(const char *text) {
    static Pattern bullets =
        TEXT_PATTERN("^(?:(?:[-=]>|[-*+–—>$%](?=\\s)|>|[•·‣▪◦●○■►▶・→⇒➜✓✔])\\s*+){1,4}(?=\\S)");
    return pattern_skip(&bullets, text);
}

/* `Output: red green`. Further down, a word and a colon may name a queue, a time or a case. */
static Parse *read_headed(const Reader *reader, const char *text) {
    static Pattern heading = TEXT_PATTERN("^[^:：]{1,80}+(?=[:：])");
    const char *colon = pattern_skip(&heading, text);
    if (!colon || !reader->is_first) {
        return NULL;
    }
    g_autofree char *title = text_between(text, 0, (int)(colon - text));
    g_autofree char *rest = g_strstrip(g_strdup(g_utf8_next_char(colon)));
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    int other_words = vocabulary_mentions(reader->vocabulary, title, mentioned);
    if (mentioned->len > 0 || other_words == 0 || is_hedge(title)) {
        return NULL;
    }
    Numbering numbering = find_numbering(reader, rest);
    g_autoptr(Parse) parse = numbering.rest ? read_numbered(reader, rest, numbering)
                                            : read_after_tag(reader, text, rest);
    if (!parse ||
        (parse->items->len < 2 && vocabulary_continues(reader->vocabulary, title, colon))) {
        return NULL;
    }
    parse->undone |= UNDID_HEADING;
    return g_steal_pointer(&parse);
}

static Parse *read_unbulleted(const Reader *reader, const char *text) {
    Numbering numbering = find_numbering(reader, text);
    if (numbering.rest) {
        return read_numbered(reader, text, numbering);
    }
    Parse *parse = read_body(reader, text);
    parse = parse ? parse : read_headed(reader, text);
    return parse ? parse : read_unknown(reader, text);
}

Parse *read_row(const Reader *reader, const char *text) {
    if (vocabulary_find(reader->vocabulary, text)) {
        return read_item(reader, text, IN_FULL);
    }
    const char *rest = skip_bullets(text);
    // A line may start with a bullet of its own.
    if (!rest || vocabulary_match(reader->vocabulary, text).line) {
        return read_unbulleted(reader, text);
    }
    Parse *parse = read_unbulleted(reader, rest);
    if (!parse->doubt && *text == '>' && strchr(rest, '(') && parse->items->len == 1 &&
        !vocabulary_find(reader->vocabulary, parse_item(parse, 0).line)) {
        parse->doubt = doubt_about(reader, text, "looks like input to a console, not output");
    }
    parse->undone |= UNDID_BULLETS;
    return parse;
}
