/* Several lines in one row. A printed line may itself hold a comma or a space, so the row is not
 * simply split: every way to cut it into lines is tried, and only one may work. */
#include "answers/reader.h"

#include <string.h>

#define MARK                                                                                                          \
    "(?:[-=]{0,3}>{1,3}|[→⇒⟶➔➜➡]\\x{FE0F}?|[,;|，；、،]|\\\\n|(?<!/)/(?!/)|(?<=\\s)[-–—](?=\\s)|" \
    "(?<=\\pL)[-–—](?=\\pL))"
#define MARKS "(?<!\\s)\\s*+(?:" MARK "\\s*+){1,4}+"

/* A way to cut a row. They are tried in this order, so a space parts lines only where the marks
 * alone do not explain the row. */
typedef enum { AT_QUOTES, AT_MARKS, AT_SPACES, ANYWHERE, CUTS } Cut;

static Pattern SEPARATORS[CUTS] = {
    [AT_QUOTES] = TEXT_PATTERN("(?<=['\"`”’])(?:" MARKS "|\\s++)(?=['\"`“‘])"),
    [AT_MARKS] = TEXT_PATTERN(MARKS "|(?<=\\d)-(?=\\d)"),
    [AT_SPACES] = TEXT_PATTERN(MARKS "|\\s++"),
    [ANYWHERE] = TEXT_PATTERN("(?<=[\\pL\\pN\\p{So}])(?=[\\pL\\pN\\p{So}])"),
};

enum { MOST_PIECES = 8 * MAX_ANSWER_LINES, MOST_PIECES_IN_A_LINE = 32 };

/* How the pieces before some point can be read. */
typedef struct {
    bool reached;
    guint from;        // the piece at which the last item begins
    Parse *last;       // that item; NULL for a connecting word
    guint count;       // of the lines so far
    guint64 signature; // of all the lines so far, to tell two readings from one found twice
    const char *doubt;
} Stop;

typedef struct {
    const Reader *reader;
    const char *text;
    Cut cut;
    Licence licence;
    GArray *pieces; // of Span
    bool has_marks;
    Stop *stops; // one more than there are pieces
} Splitter;

static GArray *cut_into_pieces(const char *text, Cut cut) {
    g_autoptr(GArray) separators = pattern_spans(&SEPARATORS[cut], text, MOST_PIECES);
    int length = (int)strlen(text);
    Span end = {length, length};
    g_array_append_val(separators, end);

    GArray *pieces = g_array_new(false, false, sizeof(Span));
    Span piece = {0, 0};
    for (guint i = 0; i < separators->len; i++) {
        piece.end = span_at(separators, i).start;
        if (piece.end > piece.start) {
            g_array_append_val(pieces, piece);
        }
        piece.start = span_at(separators, i).end;
    }
    return pieces;
}

/* Takes over `item`. */
static void arrive(const Splitter *splitter, guint from, guint to, Parse *item) {
    Stop way = splitter->stops[from];
    way.from = from;
    way.last = item;
    if (item) {
        way.count++;
        way.doubt = way.doubt ? way.doubt : item->doubt;
        guint line = item->items->len > 0 ? g_str_hash(parse_item(item, 0).line) : 0;
        way.signature = (way.signature + line + 1) * 0x9E3779B97F4A7C15U;
    }
    Stop *stop = &splitter->stops[to];
    if (!stop->reached) {
        *stop = way;
        return;
    }
    if (!stop->doubt) {
        stop->doubt = stop->signature == way.signature
                          ? way.doubt
                          : doubt_about(splitter->reader, splitter->text,
                                        "can be split into lines in more than one way");
    }
    parse_free(item);
}

/* Whether the text has the marks of a list's number, a heading or a remark. Loose matching would
 * overlook them, and take `1. 3` or `job (tick)` for two lines. */
static bool is_something_else(const char *text, const char *line, bool is_last) {
    static Pattern numbering = TEXT_PATTERN("^\\W{0,2}(?:\\d++|[a-z])[.)．）]|^[①-⑳]|[:：]$");
    static Pattern aside = TEXT_PATTERN("^[(（]|^[-–—]\\s|\\s[-–—]$");
    return (!is_last && pattern_matches(&numbering, text) && !pattern_matches(&numbering, line)) ||
           (pattern_matches(&aside, text) && !pattern_matches(&aside, line));
}

/* The remark's brackets may be the second pair, after the line's own. */
static bool may_end_in_a_remark(const char *text) {
    int brackets = 0;
    for (const char *at = text; *at; at++) {
        brackets += *at == '(';
    }
    return g_str_has_suffix(text, ")") && brackets >= 1 && brackets <= 2;
}

static Parse *read_piece(const Splitter *splitter, const char *text, bool is_last) {
    const Reader *reader = splitter->reader;
    Parse *item = read_item(reader, text, splitter->licence);
    if (item && is_something_else(text, parse_item(item, 0).line, is_last)) {
        g_clear_pointer(&item, parse_free);
    }
    if (!item && splitter->cut != ANYWHERE && may_end_in_a_remark(text)) {
        Reader inner = *reader;
        inner.is_in_list = true;
        item = read_remarked(&inner, text);
    }
    return item;
}

static bool is_connector(const Splitter *splitter, guint index, const char *word) {
    static Pattern connector = TEXT_PATTERN("^(?:then|and|next|finally|lastly|followed|by)$");
    bool connects =
        pattern_matches(&connector, word) || (index == 0 && g_ascii_strcasecmp(word, "first") == 0);
    // Among bare words, one that the program has is a line. After a comma it may be either.
    return connects && splitter->cut == AT_SPACES && index + 1 < splitter->pieces->len &&
           (splitter->has_marks || !vocabulary_match(splitter->reader->vocabulary, word).line);
}

/* Between clear separators, a short unknown item is a wrong line. */
static Parse *read_stranger(const Splitter *splitter, const char *text) {
    static Pattern aside =
        TEXT_PATTERN("\\b(?:or|etc|maybe|probably|perhaps|so|yes|no|ok|then|and)\\b");
    static Pattern colon = TEXT_PATTERN("[:：]");
    if (splitter->licence != UNPRINTED || splitter->cut > AT_MARKS ||
        pattern_matches(&aside, text) ||
        (pattern_matches(&colon, text) && !has_a_known_tag(splitter->reader, text))) {
        return NULL;
    }
    const Vocabulary *vocabulary = splitter->reader->vocabulary;
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    int words = vocabulary_mentions(vocabulary, text, mentioned);
    bool is_like_a_line =
        mentioned->len == 0 && words > 0 && words <= vocabulary_most_words(vocabulary);
    return is_like_a_line ? read_unknown(splitter->reader, text) : NULL;
}

static void set_out_from(const Splitter *splitter, guint first) {
    const GArray *pieces = splitter->pieces;
    int start = span_at(pieces, first).start;
    int longest = vocabulary_most_bytes(splitter->reader->vocabulary);
    // Between two words, or outside them, there may be a piece or two of punctuation.
    guint most_in_a_line = splitter->cut == ANYWHERE
                               ? (guint)longest
                               : 3 * (guint)vocabulary_most_words(splitter->reader->vocabulary) + 3;
    guint most = splitter->cut == AT_QUOTES ? 1 : MOST_PIECES_IN_A_LINE;
    for (guint last = first; last < MIN(pieces->len, first + most); last++) {
        int end = span_at(pieces, last).end;
        bool may_have_remark = splitter->text[end - 1] == ')';
        if (end - start > vocabulary_longest_text(splitter->reader->vocabulary)) {
            return;
        }
        if (last - first >= most_in_a_line && !may_have_remark) {
            continue;
        }
        g_autofree char *text = text_between(splitter->text, start, end);
        Parse *item = read_piece(splitter, text, last + 1 == pieces->len);
        if (!item && last == first) {
            item = read_stranger(splitter, text);
        }
        if (item) {
            arrive(splitter, first, last + 1, item);
        }
        if (last == first && is_connector(splitter, first, text)) {
            arrive(splitter, first, last + 1, NULL);
        }
    }
}

/* A slash or a bar also means "either". It is a separator only in a row that is the whole order,
 * and there not if it binds two lines more tightly than the other separators do. */
static bool may_mean_either(const Splitter *splitter, const GArray *starts) {
    guint slashes = 0;
    guint tight = 0;
    for (guint i = 1; i < starts->len; i++) {
        guint piece = g_array_index(starts, guint, i);
        g_autofree char *gap = g_strndup(splitter->text + span_at(splitter->pieces, piece - 1).end,
                                         (gsize)(span_at(splitter->pieces, piece).start -
                                                 span_at(splitter->pieces, piece - 1).end));
        slashes += strpbrk(gap, "/|") != NULL;
        tight += g_str_equal(gap, "/") || g_str_equal(gap, "|");
    }
    return splitter->reader->is_alone ? tight > 0 && slashes + 1 < starts->len : slashes > 0;
}

static Parse *collect(const Splitter *splitter, guint end) {
    const Reader *reader = splitter->reader;
    g_autoptr(GSList) stops = NULL;
    for (guint at = end; at > 0; at = splitter->stops[at].from) {
        stops = g_slist_prepend(stops, &splitter->stops[at]);
    }
    g_autoptr(Parse) list = parse_doubt(splitter->stops[end].doubt);
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(guint));
    guint printable = 0;
    for (const GSList *node = stops; node; node = node->next) {
        const Stop *stop = node->data;
        if (stop->last && stop->last->items->len > 0) {
            printable +=
                vocabulary_find(reader->vocabulary, parse_item(stop->last, 0).line) != NULL;
            parse_append(list, stop->last);
            g_array_append_val(starts, stop->from);
        }
    }
    if (!list->doubt && may_mean_either(splitter, starts)) {
        list->doubt = doubt_about(reader, splitter->text, "may be a list, or a choice of lines");
    }
    list->undone |= list->items->len > 1 ? UNDID_LIST : UNDID_REMARK;
    // One item is a list only after a connecting word, as in `then green`.
    bool is_list = g_slist_length(stops) > 1 && (list->doubt || 2 * printable > list->items->len);
    return is_list ? g_steal_pointer(&list) : NULL;
}

/* `reach` is set to how many bytes of the text can be read as the start of a list. */
static Parse *split(const Reader *reader, const char *text, Cut cut, Licence licence, int *reach) {
    g_autoptr(GArray) pieces = cut_into_pieces(text, cut);
    *reach = 0;
    if (pieces->len < 2) {
        return NULL;
    }
    g_autofree Stop *stops = g_new0(Stop, pieces->len + 1);
    Splitter splitter = {
        reader, text, cut, licence, pieces, pattern_matches(&SEPARATORS[AT_MARKS], text), stops};
    stops[0].reached = true;
    // A list that is past the limit is read only so far, since the answer is refused anyway.
    guint end = 0;
    for (; end < pieces->len && stops[end].count <= MAX_ANSWER_LINES; end++) {
        if (stops[end].reached) {
            *reach = span_at(pieces, end).start;
            set_out_from(&splitter, end);
        }
    }
    Parse *list = stops[end].reached ? collect(&splitter, end) : NULL;
    for (guint i = 0; i <= pieces->len; i++) {
        parse_free(stops[i].last);
    }
    return list;
}

/* A long row that is no list nearly always fails early, so ever longer starts of it are tried
 * before all of it is cut up. */
static Parse *split_thriftily(const Reader *reader, const char *text, Cut cut, Licence licence) {
    int longest = vocabulary_longest_text(reader->vocabulary);
    int reach = 0;
    for (size_t size = 2 * (size_t)longest; size < strlen(text); size *= 4) {
        g_autofree char *start = text_between(text, 0, (int)(g_utf8_prev_char(text + size) - text));
        g_autoptr(Parse) list = split(reader, start, cut, licence, &reach);
        if (list && list->items->len > MAX_ANSWER_LINES) {
            return g_steal_pointer(&list);
        }
        if (reach + longest < (int)strlen(start)) {
            return NULL;
        }
    }
    return split(reader, text, cut, licence, &reach);
}

Parse *read_list(const Reader *reader, const char *text, Licence licence) {
    // Among other rows, `12` is a wrong line and not `1`, `2`; and words are too easily guessed.
    Cut last = reader->is_alone ? ANYWHERE : licence == IN_FULL ? AT_SPACES : AT_MARKS;
    Parse *list = NULL;
    for (Cut cut = AT_QUOTES; cut <= last && !list && !reader->is_in_list; cut++) {
        list = split_thriftily(reader, text, cut, licence);
    }
    return list;
}

Parse *read_in_full(const Reader *reader, const char *text) {
    Match match = vocabulary_match(reader->vocabulary, text);
    g_autoptr(Parse) list = match.kind == MATCH_EXACT ? NULL : read_list(reader, text, IN_FULL);
    if (match.line && list) {
        return parse_doubt(doubt_about(reader, text, "could be one line or several"));
    }
    return match.line ? read_item(reader, text, UNPRINTED) : g_steal_pointer(&list);
}
