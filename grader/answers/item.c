#include "answers/reader.h"

Parse *parse_new(void) {
    Parse *parse = g_new0(Parse, 1);
    parse->items = g_array_new(false, false, sizeof(Item));
    parse->mentioned = g_ptr_array_new();
    return parse;
}

void parse_free(Parse *parse) {
    if (parse) {
        g_array_unref(parse->items);
        g_ptr_array_unref(parse->mentioned);
        g_free(parse);
    }
}

Parse *parse_doubt(const char *doubt) {
    Parse *parse = parse_new();
    parse->doubt = doubt;
    return parse;
}

void parse_append(Parse *parse, const Parse *more) {
    g_array_append_vals(parse->items, more->items->data, more->items->len);
    g_ptr_array_extend(parse->mentioned, more->mentioned, NULL, NULL);
    parse->undone |= more->undone;
    parse->doubt = parse->doubt ? parse->doubt : more->doubt;
}

bool parse_has_printable(const Reader *reader, const Parse *parse) {
    for (guint i = 0; i < parse->items->len; i++) {
        if (vocabulary_find(reader->vocabulary, parse_item(parse, i).line)) {
            return true;
        }
    }
    return false;
}

const char *doubt_about(const Reader *reader, const char *text, const char *problem) {
    return phrase(reader->pool, "%s %s.", quoted(reader->pool, text), problem);
}

static const char *doubt_of_match(const Reader *reader, const char *text, Match match) {
    static Pattern ellipsis = TEXT_PATTERN("(?:\\.\\.\\.|…)\\W{0,4}$");
    Phrases *pool = reader->pool;
    if (match.rival && vocabulary_may_quote(reader->vocabulary, match.line) &&
        vocabulary_may_quote(reader->vocabulary, match.rival)) {
        return doubt_about(
            reader, text,
            phrase(pool, "could be %s or %s", quoted(pool, match.line), quoted(pool, match.rival)));
    }
    if (match.kind == MATCH_VALUELESS) {
        return doubt_about(reader, text, LEAVES_OUT_A_VALUE);
    }
    if (match.rival) {
        return doubt_about(reader, text, "could be more than one line");
    }
    if (match.kind == MATCH_NEAR_VALUE) {
        return doubt_about(reader, text, "may be mistyped, or may predict another value");
    }
    if (match.kind != MATCH_EXACT && pattern_matches(&ellipsis, text) &&
        !pattern_matches(&ellipsis, match.line)) {
        return doubt_about(reader, text, "trails off, and may stand for more lines");
    }
    return NULL;
}

Parse *read_item(const Reader *reader, const char *text, Licence licence) {
    Match match = vocabulary_match(reader->vocabulary, text);
    bool is_guess = !match.line && licence != IN_FULL;
    if (is_guess) {
        match = vocabulary_guess(reader->vocabulary, text);
    }
    if (!match.line || (match.kind == MATCH_UNPRINTED && licence != UNPRINTED)) {
        return NULL;
    }
    Parse *parse = parse_doubt(doubt_of_match(reader, text, match));
    Item item = {.line = match.line,
                 .guessed_from = is_guess ? g_string_chunk_insert_const(reader->pool, text) : NULL};
    g_array_append_val(parse->items, item);
    parse->undone = !is_guess && !g_str_equal(text, match.line) ? UNDID_SPELLING : 0;
    return parse;
}
