/* One row of output, and its decoration: a bullet, a number or a heading before it, and a remark
 * after it. The nearer a reading is to what was typed, the sooner it is tried. */
#include "answers/reader.h"

#include "answers/keywords.h"

#include <string.h>

static bool fills_a_blank(const Parse *parse) {
    bool fills = false;
    for (guint i = 0; i < parse->items->len; i++) {
        fills |= parse_item(parse, i)->match.fills_blank;
    }
    return fills;
}

/* One line or a list, and unclear if it could be either. */
static Parse *read_in_full(const Reader *reader, const char *text) {
    g_autoptr(Parse) line = read_item(reader, text, REACH_SPELLING);
    if (line && parse_item(line, 0)->match.reach == REACH_EXACT) {
        return g_steal_pointer(&line);
    }
    g_autoptr(Parse) list = read_list(reader, text, REACH_SPELLING);
    if (line && list && fills_a_blank(line) && fills_a_blank(list)) {
        return g_steal_pointer(&list); // `port 80, done` is more than `port …`
    }
    if (line && list) {
        return parse_unclear(reader, text, DOUBT_LINE_OR_LIST);
    }
    return line ? g_steal_pointer(&line) : g_steal_pointer(&list);
}

/* Whether a remark that opens with a bracket has that bracket closed at its end and no sooner. */
static bool is_one_bracket(const char *remark) {
    static Pattern bracketed =
        TEXT_PATTERN("^(?:(\\((?:[^()]++|(?1))*+\\))|\\[[^][]*+\\]|（[^（）]*+）)"
                     "[\\s.,;*_`'\"]{0,4}$|^[^(\\[（]");
    return pattern_matches(&bracketed, remark);
}

/* In `red // sync; green // tick`, the first remark runs on over another line and its remark. */
static bool hides_more_lines(const Reader *reader, const char *remark, const char *mark) {
    const char *again = *mark && *mark != '(' ? g_strrstr(remark, mark) : NULL;
    g_autofree char *between = text_between(remark, 0, again ? (int)(again - remark) : 0);
    g_autoptr(Parse) named = again ? find_mentions(reader, between).lines : NULL;
    return named && named->items->len > 0;
}

static Parse *read_before_remark(const Reader *reader, const char *text, Span opener,
                                 bool is_in_list) {
    g_autofree char *mark = text_between(text, opener.start, opener.end);
    if (!is_one_bracket(strstr(text + opener.start, mark)) || (is_in_list && *mark != '(')) {
        return NULL;
    }
    // An ending is no remark, and nor is the value in `count: 3`.
    Match rest = vocabulary_match(reader->vocabulary, text + opener.end, REACH_SPELLING);
    if ((rest.line && rest.kind == LINE_RESERVED) ||
        (*mark == ':' && is_value(text + opener.end))) {
        return NULL;
    }
    g_autofree char *head = text_between(text, 0, opener.start);
    g_autoptr(Parse) parse = is_in_list ? NULL : read_in_full(reader, head);
    parse = parse ? parse : read_item(reader, head, REACH_SHAPE);
    if (!parse || parse->items->len == 0) {
        return NULL;
    }
    Item *last = parse_item(parse, parse->items->len - 1);
    // Before a colon, a word that is no line in full is more likely a heading. And the mark that
    // parts a list's items opens no remark.
    if ((*mark == ':' && last->match.kind != LINE_PRINTED) ||
        (*mark == ':' && last->match.reach > REACH_SPELLING) ||
        (parse->items->len > 1 && *mark != '(' && strstr(head, mark))) {
        return NULL;
    }
    if (last->match.reach == REACH_GUESS && *mark && strstr(last->match.line, mark)) {
        return parse_unclear(reader, text, DOUBT_LINE_OR_REMARK);
    }
    if (hides_more_lines(reader, text + opener.end, mark)) {
        return parse_unclear(reader, text, DOUBT_WHICH_SPLIT);
    }
    last->remark = g_string_chunk_insert_const(reader->pool, text + opener.end);
    parse->undone |= UNDID_REMARK;
    return g_steal_pointer(&parse);
}

Parse *read_remarked(const Reader *reader, const char *text, bool is_in_list) {
    enum { MOST_OPENERS = 12, LONGEST = 4000 };
    static Pattern opener =
        TEXT_PATTERN("(?<=\\S)(?:[ \\t]*+(?://|/\\*|<-{1,3}|<=|[-=]{1,2}>|[←→⇐⇒—(\\[（：])|"
                     ":(?=\\s)|[ \\t]++(?:#|(?:--?|–)(?=\\s))|\\t)\\s*+(?=\\S)");
    g_autoptr(GArray) openers =
        pattern_spans(&opener, text, strlen(text) <= LONGEST ? MOST_OPENERS : 0);
    Parse *parse = NULL;
    // The longest head wins, since a printed line may hold what looks like a remark.
    for (guint i = openers->len; i > 0 && !parse; i--) {
        parse = read_before_remark(reader, text, span_at(openers, i - 1), is_in_list);
    }
    return parse;
}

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
    Parse *parse = read_in_full(reader, inside);
    parse = parse ? parse : read_list(reader, inside, REACH_SHAPE);
    if (parse) {
        // Among other rows, a whole array may be a prediction that the program prints one.
        parse->stands_alone |= opens && closers->len > 0 && parse->items->len > 1;
        parse->undone |= UNDID_SPELLING;
    }
    return parse;
}

static Parse *read_body(const Reader *reader, const char *text) {
    g_autoptr(Parse) array = read_array(reader, text);
    g_autoptr(Parse) full = read_in_full(reader, text);
    if (array && array->items->len > 1 && full && full->items->len == 1) {
        return parse_unclear(reader, text, DOUBT_LINE_OR_LIST);
    }
    if (full || array) {
        return full ? g_steal_pointer(&full) : g_steal_pointer(&array);
    }
    g_autoptr(Parse) line = read_item(reader, text, REACH_SHAPE);
    Match match = line ? parse_item(line, 0)->match : (Match){0};
    if (line && match.reach == REACH_GUESS) {
        return g_steal_pointer(&line);
    }
    g_autoptr(Parse) remarked = read_remarked(reader, text, false);
    if (line && remarked && !remarked->doubt &&
        parse_item(remarked, 0)->match.reach <= REACH_SPELLING &&
        parse_item(remarked, 0)->match.kind == LINE_PRINTED) {
        return parse_unclear(reader, text, DOUBT_LINE_OR_REMARK);
    }
    g_autoptr(Parse) list = line ? NULL : read_list(reader, text, REACH_SHAPE);
    if (line || (list && (!remarked || (list->items->len > 2 && !list->doubt)))) {
        return line ? g_steal_pointer(&line) : g_steal_pointer(&list);
    }
    return g_steal_pointer(&remarked);
}

/* What follows a number or a heading. `2: tick` must not pass for `1: tick` by losing its tag. */
static Parse *read_after_tag(const Reader *reader, const char *text, const char *rest) {
    Parse *parse = read_body(reader, rest);
    if (parse && parse->items->len > 0 && parse_item(parse, 0)->match.drops_start) {
        parse_doubt(reader, parse, text, DOUBT_OTHER_START);
    }
    return parse;
}

static Parse *read_numbered(const Reader *reader, const char *text) {
    Numbering numbering = find_numbering(text, reader->is_numbered);
    if (!numbering.rest) {
        return read_body(reader, text);
    }
    // The number may be the line's own: `1. Start` for `1: start`.
    g_autoptr(Parse) own = read_item(reader, text, REACH_SPELLING);
    const char *rest = vocabulary_match(reader->vocabulary, numbering.rest, REACH_SPELLING).line;
    if (own && parse_item(own, 0)->match.reach != REACH_EXACT && rest &&
        rest != parse_item(own, 0)->match.line) {
        return parse_unclear(reader, text, DOUBT_NUMBERED);
    }
    g_autoptr(Parse) list = own ? NULL : read_list(reader, text, REACH_SPELLING);
    if (own || (list && !reader->is_numbered)) {
        return own ? g_steal_pointer(&own) : g_steal_pointer(&list);
    }
    g_autoptr(Parse) parse = read_after_tag(reader, text, numbering.rest);
    if (!parse || parse->doubt) {
        own = read_body(reader, text);
        bool is_clear = own && !own->doubt && (!parse || own->undone & UNDID_REMARK);
        return is_clear ? g_steal_pointer(&own) : g_steal_pointer(&parse);
    }
    parse->undone |= UNDID_NUMBERING;
    parse->number = numbering.number;
    parse->number_is_a_line = list != NULL;
    return g_steal_pointer(&parse);
}

/* `Output: red green`. Further down, a word and a colon may name a queue, a time or a case. */
static Parse *read_headed(const Reader *reader, const char *text) {
    static Pattern heading = TEXT_PATTERN("^[^:：]{1,80}+[:：][*_]{0,3}+\\s*+(?=\\S)");
    const char *rest = pattern_skip(&heading, text);
    g_autoptr(Parse) parse = rest ? read_numbered(reader, rest) : NULL;
    if (!parse || parse->items->len == 0) {
        return NULL;
    }
    g_autofree char *title = text_between(text, 0, (int)(rest - text));
    Mentions mentions = find_mentions(reader, title);
    g_autoptr(Parse) named = mentions.lines;
    Item *first = parse_item(parse, 0);
    if (named->items->len > 0 || mentions.other_words == 0 || is_hedge(title) ||
        first->match.drops_start || (parse->items->len == 1 && first->match.kind > LINE_STDERR)) {
        return NULL;
    }
    first->is_unsure = true;
    parse->undone |= UNDID_HEADING;
    return g_steal_pointer(&parse);
}

Parse *read_row(const Reader *reader, const char *text, bool is_first) {
    static Pattern bullets =
        TEXT_PATTERN("^(?:(?:[-=]>|[-*+–—>$%](?=\\s)|>|[•·‣▪◦●○■►▶・→⇒➜✓✔])\\s*+){1,4}(?=\\S)");
    Parse *parse = read_item(reader, text, REACH_EXACT);
    if (parse || *reader->tries_left < 0) {
        return parse;
    }
    const char *rest = pattern_skip(&bullets, text);
    // A line may start with a bullet of its own.
    if (!rest || vocabulary_match(reader->vocabulary, text, REACH_SPELLING).line) {
        rest = text;
    }
    parse = read_numbered(reader, rest);
    if (is_first && (!parse || parse->doubt)) {
        Parse *headed = read_headed(reader, rest);
        if (headed) {
            parse_free(parse);
            parse = headed;
        }
    }
    if (parse && rest > text) {
        parse->undone |= UNDID_BULLETS;
    }
    return parse;
}
