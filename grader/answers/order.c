/* One alternative. Its rows are read one by one, and then weighed together: whatever was set aside
 * must not be what the answer loses a mark for. */
#include "answers/reader.h"

#include "answers/keywords.h"
#include "base/translate.h"
#include "key/lines.h"

#include <stdlib.h>
#include <string.h>

/* A row, and its output if it has any. */
typedef struct {
    Row row;
    Parse *parse;
} Entry;

static void entry_clear(void *entry) {
    parse_free(((Entry *)entry)->parse);
}

static bool rows_count_up(const GArray *entries) {
    int before = 0;
    for (guint i = 0; i < entries->len; i++) {
        Row row = g_array_index(entries, Entry, i).row;
        int number = row.kind <= ROW_COMMENT ? find_numbering(row.text, true).number : before;
        if (before == 1 && number == 2) {
            return true;
        }
        before = number;
    }
    return false;
}

/* Where the program prints a line that is all blank, a row that is no other line may be that. */
static void read_as_blank(const Reader *reader, Entry *entry) {
    const Parse *parse = entry->parse;
    bool is_value =
        parse && parse->items->len == 1 && parse_item(parse, 0)->match.kind == LINE_VALUE;
    Match match = !parse || is_value ? vocabulary_match_anything(reader->vocabulary) : (Match){0};
    if (match.line && !match.doubt) {
        parse_free(entry->parse);
        entry->parse = read_item(reader, match.line, REACH_EXACT);
        entry->parse->wild = is_value ? NULL : entry->row.text;
    }
}

/* An array of Entry, in which `1. red 2. green` is two rows. */
static GArray *read_entries(Reader *reader, const Row *rows, guint count) {
    GArray *entries = g_array_sized_new(false, false, sizeof(Entry), count);
    g_array_set_clear_func(entries, entry_clear);
    bool is_plain = true;
    for (guint i = 0; i < count; i++) {
        Entry entry = {rows[i], NULL};
        bool is_exact = vocabulary_match(reader->vocabulary, entry.row.text, REACH_EXACT).line;
        g_autoptr(GPtrArray) parts = is_exact || entry.row.kind > ROW_COMMENT
                                         ? NULL
                                         : split_at_numbers(reader, entry.row.text);
        for (guint j = 0; j < (parts ? parts->len : 1); j++) {
            entry.row.text = parts ? parts->pdata[j] : entry.row.text;
            g_array_append_val(entries, entry);
        }
        is_plain &= is_exact;
    }
    reader->is_numbered = !is_plain && rows_count_up(entries);
    guint lines = 0;
    for (guint i = 0; i < entries->len && lines <= MAX_ANSWER_LINES; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->row.kind <= ROW_COMMENT) {
            entry->parse = read_row(reader, entry->row.text, lines == 0);
            if (entry->row.kind == ROW_TEXT) {
                read_as_blank(reader, entry);
            }
            lines += entry->parse && entry->row.kind == ROW_TEXT ? entry->parse->items->len : 0;
        }
    }
    return entries;
}

/* What the rows of an alternative come to. */
typedef struct {
    Parse *order;
    RowKind output; // ROW_COMMENT if it is all written in comments
    guint output_rows, output_lines;
    const char *aside; // a comment or a remark after the output has begun
    bool has_gap;      // between two rows of output
} Tally;

static void count_output(Tally *tally, const GArray *entries, RowKind kind) {
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->row.kind == kind && entry->parse) {
            tally->output = kind;
            tally->output_rows++;
            tally->output_lines += entry->parse->items->len;
        }
    }
}

static void leave_out(const Reader *reader, Parse *order, const char *text, Doubt doubt) {
    parse_doubt(reader, order, text, doubt);
    order->undone |= UNDID_OTHER_TEXT;
}

static bool is_number(const Item *item) {
    return item->match.kind == LINE_VALUE && g_ascii_isdigit(*item->typed);
}

/* A number above the output is more likely the exercise's, unless the program prints such and the
 * answer has room for it. */
static bool is_other_text(const Reader *reader, const Tally *tally, const Parse *parse) {
    if (!parse || (parse->stands_alone && tally->output_rows > 1)) {
        return true;
    }
    const Item *item = parse->items->len == 1 ? parse_item(parse, 0) : NULL;
    return item && is_number(item) && !parse->number && tally->order->items->len == 0 &&
           (!vocabulary_prints_values(reader->vocabulary) ||
            tally->output_lines > reader->printout->most_lines);
}

static void add_output(const Reader *reader, Tally *tally, const Entry *entry) {
    Parse *order = tally->order;
    Parse *parse = entry->parse;
    if (is_other_text(reader, tally, parse)) {
        leave_out(reader, order, entry->row.text, DOUBT_OTHER_TEXT);
        return;
    }
    for (guint i = 0; i < parse->items->len; i++) {
        Item *item = parse_item(parse, i);
        item->is_unsure |=
            entry->row.is_also_a_name || (parse->items->len > 1 && tally->output_rows > 1);
        // Numbers within a list may be its numbering.
        bool may_number = parse->number_is_a_line || (parse->items->len > 1 && is_number(item));
        tally->aside = item->remark || may_number ? entry->row.text : tally->aside;
    }
    if (parse->number > 0 && parse->number < order->number) {
        parse_doubt(reader, order, entry->row.text, DOUBT_MISNUMBERED);
        order->is_unclear = true;
    }
    order->number = MAX(order->number, parse->number);
    tally->has_gap |= order->items->len > 0 && entry->row.follows_blank;
    parse_append(order, parse);
}

static void add_aside(const Reader *reader, Tally *tally, const Entry *entry) {
    static const Undone UNDONE[] = {[ROW_COMMENT] = UNDID_COMMENT,
                                    [ROW_HEADING] = UNDID_HEADING,
                                    [ROW_FRAME] = UNDID_FRAME,
                                    [ROW_NAME] = UNDID_NAME};
    Row row = entry->row;
    const Parse *parse = entry->parse;
    bool has_begun = tally->order->items->len > 0;
    tally->order->undone |= UNDONE[row.kind];
    tally->has_gap |= has_begun;
    if (row.kind == ROW_COMMENT && parse && parse->items->len > 0 &&
        parse_item(parse, 0)->match.kind <= LINE_RESERVED &&
        parse_item(parse, 0)->match.reach <= REACH_SPELLING) {
        leave_out(reader, tally->order, row.text, DOUBT_IN_COMMENT);
    } else if (row.kind <= ROW_HEADING && is_hedge(row.text)) {
        leave_out(reader, tally->order, row.text, DOUBT_ASIDE);
    } else if (row.kind <= ROW_HEADING &&
               (has_begun || vocabulary_match(reader->vocabulary, row.text, REACH_GUESS).line)) {
        tally->aside = row.text;
    }
}

/* Whether a remark is a value, a count, or a place in the order that is not the line's. */
static bool is_figure(const char *remark, guint place) {
    static Pattern figure = TEXT_PATTERN("^#?([x×*]?) ?([0-9]++) ?(?!m?s\\b)(\\pL{0,6}|×)\\W*+$|"
                                         "^(?:true|false|null|undefined)\\W*+$");
    g_auto(GStrv) parts = pattern_groups(&figure, remark);
    long number = parts ? strtol(parts[2], NULL, 10) : 0;
    return parts && (*parts[1] || !*parts[2] || (number != 0 && number != (long)place));
}

/* Whether a remark is little more than a line that has not come yet, as `(or blue)` is. */
static bool offers_another_line(const Reader *reader, const char *remark, GHashTable *so_far) {
    Mentions mentions = find_mentions(reader, remark);
    g_autoptr(Parse) named = mentions.lines;
    for (guint i = 0; i < named->items->len && mentions.other_words <= 1; i++) {
        if (!g_hash_table_contains(so_far, parse_item(named, i)->match.line)) {
            return true;
        }
    }
    return false;
}

static guint copies_of(const Reader *reader, const char *line) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->printout->copies, line));
}

static void weigh(const Reader *reader, const Tally *tally) {
    const Printout *printout = reader->printout;
    Parse *order = tally->order;
    guint length = order->items->len;
    g_autoptr(GHashTable) counts = lines_counter_new();
    guint repeated = 0; // lines that are given more often than they are printed
    bool has_unprinted = false;
    for (guint i = 0; i < length; i++) {
        const Item *item = parse_item(order, i);
        guint copies = copies_of(reader, item->match.line);
        repeated += lines_count(counts, item->match.line) == copies + 1 && copies > 0;
        has_unprinted |=
            copies == 0 && item->remark && (item->match.reach < REACH_SHAPE || is_number(item));
        if (item->remark && !order->doubt &&
            (is_hedge(item->remark) || is_figure(item->remark, i + 1) ||
             offers_another_line(reader, item->remark, counts))) {
            leave_out(reader, order, item->typed, DOUBT_REMARK);
        }
    }
    if (repeated > 1 && (tally->has_gap || length >= 2 * printout->fewest_lines)) {
        g_autofree char *word = answer_word(LINE_OR);
        parse_doubt(reader, order, word, DOUBT_SEVERAL);
        order->is_unclear = true;
    }
    for (guint i = 0; i < length; i++) {
        const Item *item = parse_item(order, i);
        if (item->is_unsure && item->match.kind != LINE_RESERVED &&
            GPOINTER_TO_UINT(g_hash_table_lookup(counts, item->match.line)) >
                copies_of(reader, item->match.line) &&
            (item->match.kind == LINE_PRINTED || item->match.reach == REACH_GUESS)) {
            parse_doubt(reader, order, item->typed, DOUBT_NOT_MEANT);
            order->is_unclear = true;
        }
    }
    // Words that cannot be understood may add the line that is missing, or strike one out.
    if (tally->aside &&
        (has_unprinted || length < printout->fewest_lines || length > printout->most_lines)) {
        leave_out(reader, order, tally->aside, DOUBT_ASIDE);
    }
}

/* Drops what is no line of an order: those of standard error, the error that goes with
 * `(crashes)`, and `(nothing)`, which only an ending can follow. */
static void drop_non_lines(const Reader *reader, Parse *order) {
    guint kept = 0;
    bool has_nothing = false;
    for (guint i = 0; i < order->items->len; i++) {
        Item item = *parse_item(order, i);
        const Match *before = kept > 0 ? &parse_item(order, kept - 1)->match : NULL;
        bool is_same_crash = before && item.match.kind == LINE_RESERVED &&
                             before->line == item.match.line &&
                             (before->is_on_stderr || item.match.is_on_stderr);
        if (item.match.kind == LINE_STDERR || is_same_crash) {
            order->undone |= UNDID_STDERR;
        } else if (g_str_equal(item.match.line, LINE_NOTHING)) {
            has_nothing = true;
        } else {
            *parse_item(order, kept++) = item;
        }
    }
    g_array_set_size(order->items, kept);
    if (has_nothing && kept > 0 &&
        (kept > 1 || !line_is_ending(parse_item(order, 0)->match.line))) {
        parse_doubt(reader, order, LINE_NOTHING, DOUBT_NOTHING);
        order->is_unclear = true;
    }
}

/* With no row of output, the suggestion is the list in `I think it prints red, green, blue.` */
static void salvage(const Reader *reader, const GArray *entries, Parse *order) {
    enum { MOST_ROWS = 8 };
    for (guint i = 0; i < MIN(entries->len, MOST_ROWS) && order->items->len == 0; i++) {
        Row row = g_array_index(entries, Entry, i).row;
        Mentions mentions = find_mentions(reader, row.kind == ROW_TEXT ? row.text : "");
        g_autoptr(Parse) list = mentions.lines;
        if (mentions.are_adjacent && mentions.other_words > 0 &&
            list->items->len >= MAX(reader->printout->fewest_lines, 2)) {
            parse_append(order, list);
        }
    }
}

Parse *read_order(Reader *reader, const Row *rows, guint count) {
    g_autoptr(GArray) entries = read_entries(reader, rows, count);
    Tally tally = {.order = parse_new(), .output = ROW_TEXT};
    count_output(&tally, entries, ROW_TEXT);
    if (tally.output_rows == 0) {
        count_output(&tally, entries, ROW_COMMENT);
    }
    tally.order->undone = tally.output == ROW_COMMENT ? UNDID_COMMENT_MARKS : 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        bool is_title = entry->row.kind == ROW_COMMENT && !entry->parse &&
                        tally.order->items->len == 0 && g_str_has_suffix(entry->row.text, ":");
        if (entry->row.kind <= tally.output && !is_title) {
            add_output(reader, &tally, entry);
        } else {
            add_aside(reader, &tally, entry);
        }
    }
    Parse *order = tally.order;
    if (order->items->len == 0 && order->doubt) {
        salvage(reader, entries, order);
    }
    if (order->items->len == 0 && !order->doubt) {
        g_clear_pointer(&order, parse_free);
        return NULL;
    }
    order->is_unclear |= order->items->len == 0;
    drop_non_lines(reader, order);
    weigh(reader, &tally);
    return order;
}
