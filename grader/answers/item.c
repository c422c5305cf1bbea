#include "answers/reader.h"

#include "base/translate.h"

Parse *parse_new(void) {
    Parse *parse = g_new0(Parse, 1);
    parse->items = g_array_new(false, false, sizeof(Item));
    return parse;
}

void parse_free(Parse *parse) {
    if (parse) {
        g_array_unref(parse->items);
        g_free(parse);
    }
}

void parse_append(Parse *parse, const Parse *more) {
    g_array_append_vals(parse->items, more->items->data, more->items->len);
    parse->undone |= more->undone;
    parse->doubt = parse->doubt ? parse->doubt : more->doubt;
    parse->wild = parse->wild ? parse->wild : more->wild;
    parse->is_unclear |= more->is_unclear;
}

void parse_doubt(const Reader *reader, Parse *parse, const char *text, Doubt doubt) {
    if (!parse->doubt) {
        parse->doubt = doubt_sentence(reader->pool, doubt, text);
    }
}

Parse *parse_unclear(const Reader *reader, const char *text, Doubt doubt) {
    Parse *parse = parse_new();
    parse_doubt(reader, parse, text, doubt);
    parse->is_unclear = true;
    return parse;
}

Parse *read_item(const Reader *reader, const char *text, Reach reach) {
    Phrases *pool = reader->pool;
    if (reach > REACH_EXACT && --*reader->tries_left < 0) {
        return NULL;
    }
    Match match = vocabulary_match(reader->vocabulary, text, reach);
    if (!match.line) {
        return NULL;
    }
    Item item = {
        .match = match,
        .typed = match.reach == REACH_EXACT ? match.line : g_string_chunk_insert_const(pool, text),
        .is_unsure = match.reach == REACH_GUESS || match.is_on_stderr || match.fills_blank,
    };
    item.match.line = match.reach == REACH_SHAPE ? item.typed : match.line;
    Parse *parse = match.doubt ? parse_unclear(reader, text, match.doubt) : parse_new();
    if (match.rival) {
        parse->doubt = phrase(pool, _("%1$s could be %2$s or %3$s."), quoted(pool, text),
                              quoted(pool, match.line), quoted(pool, match.rival));
    }
    g_array_append_val(parse->items, item);
    if (match.reach == REACH_SPELLING && !match.fills_blank && !g_str_equal(text, match.line)) {
        parse->undone = UNDID_SPELLING;
    }
    return parse;
}

/* The printed line that the most words from `first` on spell out. Sets how many they are. */
static Parse *mention_at(const Reader *reader, const char *text, const GArray *words, guint first,
                         guint *count) {
    guint most = (guint)vocabulary_most_words(reader->vocabulary);
    for (*count = MIN(words->len - first, most); *count > 0; --*count) {
        g_autofree char *part =
            text_between(text, span_at(words, first).start, span_at(words, first + *count - 1).end);
        g_autoptr(Parse) line = read_item(reader, part, REACH_SPELLING);
        if (line && parse_item(line, 0)->match.kind == LINE_PRINTED &&
            !parse_item(line, 0)->match.fills_blank) {
            return g_steal_pointer(&line);
        }
    }
    return NULL;
}

Mentions find_mentions(const Reader *reader, const char *text) {
    enum { MOST_WORDS = 100 };
    g_autoptr(GArray) words = find_words(text, MOST_WORDS);
    Mentions mentions = {parse_new(), 0, words->len < MOST_WORDS};
    bool follows_a_line = false;
    for (guint i = 0, count = 0; i < words->len; i += MAX(count, 1)) {
        g_autoptr(Parse) line = mention_at(reader, text, words, i, &count);
        if (line) {
            mentions.are_adjacent &= follows_a_line || mentions.lines->items->len == 0;
            parse_append(mentions.lines, line);
        }
        mentions.other_words += !line;
        follows_a_line = line != NULL;
    }
    return mentions;
}
