/* One alternative. Some readings are fine row by row, and doubtful only as a whole. */
#include "answers/numbering.h"

#include "key/lines.h"

#include <string.h>

static GPtrArray *texts_of(const Row *rows, guint count, RowKind kind) {
    GPtrArray *texts = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        if (rows[i].kind == kind) {
            g_ptr_array_add(texts, (char *)rows[i].text);
        }
    }
    return texts;
}

/* For each of those texts, whether a blank row or one of another kind comes before it. */
static GArray *gaps_of(const Row *rows, guint count, RowKind kind) {
    GArray *gaps = g_array_new(false, false, sizeof(bool));
    for (guint i = 0; i < count; i++) {
        if (rows[i].kind == kind) {
            bool has_gap = rows[i].follows_blank || (i > 0 && rows[i - 1].kind != kind);
            g_array_append_val(gaps, has_gap);
        }
    }
    return gaps;
}

/* Where the output is written in comments, a comment that is no line is a remark if it is longer
 * than any line. A shorter one could as well be a wrong line. */
static void settle_comment(const Reader *reader, const char *text, Parse *parse) {
    if (parse_has_printable(reader, parse) && (!parse->doubt || parse->items->len > 1)) {
        return;
    }
    guint most = (guint)vocabulary_most_words(reader->vocabulary);
    g_autofree char *head = without_remark(text);
    g_autoptr(GArray) words = find_words(head, most + 1);
    g_autoptr(GPtrArray) mentioned = g_ptr_array_new();
    vocabulary_mentions(reader->vocabulary, text, mentioned);
    if (words->len > most && mentioned->len == 0) {
        g_array_set_size(parse->items, 0);
        parse->doubt = NULL;
        parse->undone = UNDID_COMMENT;
    } else if (!parse->doubt) {
        parse->doubt = doubt_about(reader, text, "is in a comment, and may be a remark or output");
    }
}

static Parse *read_rows(Reader *reader, const GPtrArray *typed, const GArray *gaps,
                        bool in_comments) {
    reader->is_alone = typed->len == 1;
    reader->is_numbered = false;
    bool may_be_numbered = typed->len == 1 && !vocabulary_find(reader->vocabulary, typed->pdata[0]);
    g_autoptr(GPtrArray) texts = may_be_numbered ? split_at_numbers(reader, typed->pdata[0])
                                                 : g_ptr_array_ref((GPtrArray *)typed);
    reader->is_alone = texts->len == 1;
    reader->is_numbered = rows_count_up(reader, texts);
    Parse *order = parse_new();
    for (guint i = 0; i < texts->len && !order->doubt && order->items->len <= MAX_ANSWER_LINES;
         i++) {
        reader->is_first = order->items->len == 0;
        g_autoptr(Parse) row = read_row(reader, texts->pdata[i]);
        if (in_comments) {
            settle_comment(reader, texts->pdata[i], row);
        }
        if (i < gaps->len && row->items->len > 0) {
            g_array_index(row->items, Item, 0).follows_gap = g_array_index(gaps, bool, i);
        }
        parse_append(order, row);
        // A number in a remark, such as a delay, is a place only if there is such a place.
        if (row->rank > 0 && (row->undone & UNDID_NUMBERING || row->rank <= (int)texts->len)) {
            if (row->rank < order->rank && !order->doubt) {
                order->doubt = "The lines are numbered in one order and written in another.";
            }
            order->rank = row->rank;
        }
    }
    order->undone |= texts->len > typed->len ? UNDID_LIST : 0;
    return order;
}

/* Beside plain output, a comment that spells out printable lines may be output too, or a line
 * that was struck out, or a title. */
static const char *doubt_about_comments(const Reader *reader, const GPtrArray *comments) {
    for (guint i = 0; i < comments->len; i++) {
        g_autoptr(Parse) parse = read_in_full(reader, comments->pdata[i]);
        if (parse && parse_has_printable(reader, parse)) {
            return doubt_about(reader, comments->pdata[i],
                               "is in a comment, and may be a remark or output");
        }
    }
    return NULL;
}

static GHashTable *count_lines(const Parse *order) {
    GHashTable *counts = lines_counter_new();
    for (guint i = 0; i < order->items->len; i++) {
        lines_count(counts, parse_item(order, i).line);
    }
    return counts;
}

/* Whether something that is not output stands between two rows that are. */
static bool is_interrupted(const Row *rows, guint count, RowKind output) {
    guint blocks = 0;
    for (guint i = 0; i < count; i++) {
        blocks += rows[i].kind == output && (i == 0 || rows[i - 1].kind != output);
    }
    return blocks > 1;
}

static const char *doubt_about_whole(const Reader *reader, const Parse *order, bool interrupted) {
    g_autoptr(GHashTable) counts = order->mentioned->len > 0 ? count_lines(order) : NULL;
    for (guint i = 0; i < order->mentioned->len; i++) {
        if (!g_hash_table_contains(counts, order->mentioned->pdata[i])) {
            return doubt_about(reader, order->mentioned->pdata[i],
                               "stands only in a remark, which may be meant as output");
        }
    }
    return may_be_several(reader, order, interrupted)
               ? "The same lines come again, and may be one order or several. If they are several, "
                 "put `or` between them, on a line of its own."
               : NULL;
}

/* `(nothing)` stands for no line, so only an ending can go with it. */
static void drop_nothing(Parse *order) {
    guint count = order->items->len;
    for (guint i = 0; i < count; i++) {
        if (!g_str_equal(parse_item(order, i).line, LINE_NOTHING)) {
            continue;
        }
        if (i == 0 && (count == 1 || (count == 2 && line_is_ending(parse_item(order, 1).line)))) {
            g_array_remove_index(order->items, 0);
        } else if (!order->doubt) {
            order->doubt = "`(nothing)` predicts no output, but there are lines beside it.";
        }
        return;
    }
}

/* The folded text before the first colon; all of it if there is none. */
static char *tag_of(const char *text) {
    return fold_between(text, 0, (int)strcspn(text, ":"));
}

/* `ready:` is no heading if the program prints `ready: false` and the answer has no such line. */
static const char *doubt_about_tags(const Reader *reader, const Row *rows, guint count,
                                    const Parse *order) {
    g_autoptr(GHashTable) tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < order->items->len; i++) {
        g_hash_table_add(tags, tag_of(parse_item(order, i).line));
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *tag = rows[i].kind == ROW_HEADING ? tag_of(rows[i].text) : NULL;
        if (tag && !g_hash_table_contains(tags, tag) && has_a_known_tag(reader, rows[i].text) &&
            vocabulary_guess(reader->vocabulary, rows[i].text).kind == MATCH_VALUELESS) {
            return doubt_about(reader, rows[i].text, LEAVES_OUT_A_VALUE);
        }
    }
    return NULL;
}

/* Whether the text is a sentence, and longer than any line. */
static bool is_prose(const Reader *reader, const char *text) {
    enum { MOST_WORDS_OF_A_PHRASE = 3 };
    guint most = (guint)MAX(vocabulary_most_words(reader->vocabulary), MOST_WORDS_OF_A_PHRASE);
    g_autoptr(GArray) words = find_words(text, most + 1);
    if (words->len <= most) {
        return false;
    }
    g_autoptr(Parse) parse = read_row(reader, text);
    return !parse_has_printable(reader, parse);
}

/* `next` is the row of output that follows the skipped row; else NULL. */
static const char *doubt_about_skipped(const Reader *reader, Row row, const char *next) {
    if (row.kind == ROW_HEADING && is_hedge(row.text)) {
        return doubt_about(reader, row.text, "may change what its lines predict");
    }
    if (next &&
        (opens_an_explanation(row.text) || (row.kind == ROW_HEADING && is_prose(reader, next)))) {
        return doubt_about(reader, next, "may be an explanation or a line of output");
    }
    return NULL;
}

static void note_skipped_rows(const Reader *reader, const Row *rows, guint count, Parse *order) {
    const char *next = NULL;
    for (guint i = count; i-- > 0;) {
        Row row = rows[i];
        order->undone |= row.kind == ROW_FRAME ? UNDID_FRAME : 0;
        order->undone |= row.kind == ROW_HEADING ? UNDID_HEADING : 0;
        if (row.kind == ROW_OUTPUT) {
            next = row.text;
        } else if (!order->doubt) {
            order->doubt = doubt_about_skipped(reader, row, next);
        }
        if (row.kind == ROW_HEADING) {
            next = NULL;
        }
    }
    if (!order->doubt && order->undone & UNDID_HEADING) {
        order->doubt = doubt_about_tags(reader, rows, count, order);
    }
}

Parse *read_order(Reader *reader, const Row *rows, guint count) {
    g_autoptr(GPtrArray) output = texts_of(rows, count, ROW_OUTPUT);
    g_autoptr(GPtrArray) comments = texts_of(rows, count, ROW_COMMENT);
    bool in_comments = output->len == 0;
    g_autoptr(GArray) gaps = gaps_of(rows, count, in_comments ? ROW_COMMENT : ROW_OUTPUT);
    g_autoptr(Parse) order = read_rows(reader, in_comments ? comments : output, gaps, in_comments);
    if (order->items->len == 0 && !order->doubt) {
        return NULL;
    }
    note_skipped_rows(reader, rows, count, order);
    if (!order->doubt) {
        bool interrupted = is_interrupted(rows, count, in_comments ? ROW_COMMENT : ROW_OUTPUT);
        order->doubt = doubt_about_whole(reader, order, interrupted);
    }
    if (comments->len > 0) {
        order->undone |= in_comments ? UNDID_COMMENT_MARKS : UNDID_COMMENT;
        if (!in_comments && !order->doubt) {
            order->doubt = doubt_about_comments(reader, comments);
        }
    }
    drop_nothing(order);
    return g_steal_pointer(&order);
}
