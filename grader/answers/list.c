/* Several lines in one row. A printed line may itself hold a comma or a space, so the row is not
 * simply split: every way to cut it into lines is tried, and only one may work. */
#include "answers/reader.h"

#include "answers/keywords.h"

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
    bool has_rival;    // another way to get here reads other lines
} Stop;

typedef struct {
    const Reader *reader;
    const char *text;
    Cut cut;
    Reach reach;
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
        guint line = item->items->len > 0 ? g_str_hash(parse_item(item, 0)->match.line) : 0;
        way.signature = (way.signature + line + 1) * 0x9E3779B97F4A7C15U;
    }
    Stop *stop = &splitter->stops[to];
    if (!stop->reached) {
        *stop = way;
        return;
    }
    stop->has_rival |= way.has_rival || stop->signature != way.signature;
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

/* In a list, what stands for a blank holds no separator. */
static bool overfills(Cut cut, const char *text, const char *line) {
    g_autoptr(GArray) typed = cut_into_pieces(text, cut);
    g_autoptr(GArray) printed = cut_into_pieces(line, cut);
    return cut == ANYWHERE || typed->len > printed->len;
}

static Parse *read_piece(const Splitter *splitter, const char *text, bool is_last) {
    const Reader *reader = splitter->reader;
    bool has_separators = splitter->cut <= AT_MARKS;
    g_autoptr(Parse) item = read_item(reader, text, splitter->reach);
    if (!item) {
        bool may_have_remark = splitter->cut != ANYWHERE && g_str_has_suffix(text, ")") &&
                               !vocabulary_match(reader->vocabulary, text, REACH_SHAPE).line;
        return may_have_remark ? read_remarked(reader, text, true) : NULL;
    }
    // With only spaces to go by, a stray word would fit too easily.
    Match match = parse_item(item, 0)->match;
    bool is_weak = match.kind >= LINE_PART || (match.reach == REACH_GUESS && match.doubt);
    return (is_weak && !has_separators) || is_something_else(text, match.line, is_last) ||
                   (match.fills_blank && overfills(splitter->cut, text, match.line))
               ? NULL
               : g_steal_pointer(&item);
}

static bool is_connector(const Splitter *splitter, guint index, const char *word) {
    // Among bare words, one that the program has is a line. After a comma it may be either.
    return splitter->cut == AT_SPACES && index + 1 < splitter->pieces->len &&
           keyword_meaning(word) == MEANS_THEN &&
           (splitter->has_marks ||
            !vocabulary_match(splitter->reader->vocabulary, word, REACH_SPELLING).line);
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
        if (item) {
            arrive(splitter, first, last + 1, item);
        }
        if (last == first && is_connector(splitter, first, text)) {
            arrive(splitter, first, last + 1, NULL);
        }
    }
}

/* Of the separators between the items that begin at these pieces, how many are a slash or a bar,
 * which also mean "either". Sets whether one binds more tightly than a separator with spaces. */
static guint count_slashes(const Splitter *splitter, const GArray *starts, bool *has_tight) {
    guint slashes = 0;
    for (guint i = 1; i < starts->len; i++) {
        guint piece = g_array_index(starts, guint, i);
        int start = span_at(splitter->pieces, piece - 1).end;
        g_autofree char *gap = g_strndup(splitter->text + start,
                                         (gsize)(span_at(splitter->pieces, piece).start - start));
        slashes += strpbrk(gap, "/|") != NULL;
        *has_tight |= g_str_equal(gap, "/") || g_str_equal(gap, "|");
    }
    return slashes;
}

static Parse *collect(const Splitter *splitter, guint end) {
    g_autoptr(GSList) stops = NULL;
    for (guint at = end; at > 0; at = splitter->stops[at].from) {
        stops = g_slist_prepend(stops, &splitter->stops[at]);
    }
    g_autoptr(Parse) list = parse_new();
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(guint));
    guint values = 0;
    for (const GSList *node = stops; node; node = node->next) {
        const Stop *stop = node->data;
        if (stop->last) {
            values +=
                stop->last->items->len > 0 && parse_item(stop->last, 0)->match.kind == LINE_VALUE;
            parse_append(list, stop->last);
            g_array_append_val(starts, stop->from);
        }
    }
    // One item is a list only after a connecting word, as in `then green`.
    if (!stops || !stops->next || 2 * values >= starts->len) {
        return NULL;
    }
    bool has_tight = false;
    guint slashes = count_slashes(splitter, starts, &has_tight);
    if (splitter->stops[end].has_rival || (has_tight && slashes + 1 < starts->len)) {
        parse_doubt(splitter->reader, list, splitter->text, DOUBT_WHICH_SPLIT);
        list->is_unclear = true;
    }
    list->stands_alone = slashes > 0 || splitter->cut == ANYWHERE ||
                         (splitter->cut == AT_SPACES && splitter->reach > REACH_SPELLING);
    list->undone |= UNDID_LIST;
    return g_steal_pointer(&list);
}

static Parse *split(const Reader *reader, const char *text, Cut cut, Reach reach) {
    enum { BYTES_FOR_A_TRY = 16 };
    *reader->tries_left -= (int)strlen(text) / BYTES_FOR_A_TRY;
    if (*reader->tries_left < 0) {
        return NULL;
    }
    g_autoptr(GArray) pieces = cut_into_pieces(text, cut);
    if (pieces->len < 2) {
        return NULL;
    }
    g_autofree Stop *stops = g_new0(Stop, pieces->len + 1);
    Splitter splitter = {
        reader, text, cut, reach, pieces, pattern_matches(&SEPARATORS[AT_MARKS], text), stops};
    stops[0].reached = true;
    // A list that is past the limit is read only so far, since the answer is refused anyway.
    guint end = 0;
    for (; end < pieces->len && stops[end].count <= MAX_ANSWER_LINES; end++) {
        if (stops[end].reached) {
            set_out_from(&splitter, end);
        }
    }
    Parse *list = stops[end].reached ? collect(&splitter, end) : NULL;
    for (guint i = 0; i <= pieces->len; i++) {
        parse_free(stops[i].last);
    }
    return list;
}

Parse *read_list(const Reader *reader, const char *text, Reach reach) {
    Parse *list = NULL;
    // A reading that needs no wrong line is not made doubtful by one that does.
    for (Reach least = MIN(reach, REACH_GUESS); least <= reach && !list; least++) {
        Cut last = least == REACH_SHAPE ? AT_SPACES : ANYWHERE;
        for (Cut cut = AT_QUOTES; cut <= last && !list; cut++) {
            list = split(reader, text, cut, least);
        }
    }
    return list;
}
