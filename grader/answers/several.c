/* Several orders that were written as one, with no `or` between them. */
#include "answers/reader.h"

#include "key/lines.h"

static bool repeats_too_often(const Reader *reader, const Parse *order) {
    g_autoptr(GHashTable) counts = lines_counter_new();
    for (guint i = 0; i < order->items->len; i++) {
        const char *line = parse_item(order, i).line;
        guint most = GPOINTER_TO_UINT(g_hash_table_lookup(reader->printout->copies, line));
        if (most > 0 && lines_count(counts, line) > most) {
            return true;
        }
    }
    return false;
}

/* The order's printable lines. Any other line, such as `and`, becomes a gap. */
static Parse *printable_part(const Reader *reader, const Parse *order) {
    Parse *part = parse_new();
    bool has_gap = false;
    for (guint i = 0; i < order->items->len; i++) {
        Item item = parse_item(order, i);
        item.follows_gap |= has_gap;
        has_gap = !vocabulary_find(reader->vocabulary, item.line);
        if (!has_gap) {
            g_array_append_val(part->items, item);
        }
    }
    return part;
}

static guint64 signature_of(const Parse *parse, guint start, guint count) {
    guint64 signature = 0;
    for (guint i = start; i < start + count; i++) {
        guint64 mixed = g_str_hash(parse_item(parse, i).line) * 0x9E3779B97F4A7C15U;
        signature += mixed * (mixed >> 32);
    }
    return signature;
}

bool is_rearranged(const Parse *left, const Parse *right) {
    guint count = left->items->len;
    return count == right->items->len &&
           signature_of(left, 0, count) == signature_of(right, 0, count);
}

static bool has_blocks_of(const Parse *part, guint size) {
    guint64 first = signature_of(part, 0, size);
    for (guint start = size; start < part->items->len; start += size) {
        if (!parse_item(part, start).follows_gap || signature_of(part, start, size) != first) {
            return false;
        }
    }
    return true;
}

/* Whether gaps part it into arrangements of the same lines. A block may have gaps of its own, as
 * in an answer that is double-spaced. */
static bool falls_into_blocks(const Reader *reader, const Parse *order) {
    g_autoptr(Parse) part = printable_part(reader, order);
    guint count = part->items->len;
    for (guint size = 2; size <= count / 2; size++) {
        if (count % size == 0 && has_blocks_of(part, size)) {
            return true;
        }
    }
    return false;
}

bool may_be_several(const Reader *reader, const Parse *order, bool interrupted) {
    bool has_list = order->undone & UNDID_LIST;
    bool is_twice_as_long = order->items->len >= 2 * reader->printout->fewest_lines;
    bool is_parted = is_twice_as_long ? has_list || interrupted : has_list && !reader->is_alone;
    return (is_parted || falls_into_blocks(reader, order)) && repeats_too_often(reader, order);
}
