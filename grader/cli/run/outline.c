/* A part of the outline ends wherever all the orders have printed the same lines, in whatever
 * sequence. A part that all print alike is fixed. */
#include "cli/run/view.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "cli/key_findings.h"

enum { MOST_WAYS_LISTED = 4, MOST_NAME_WIDTH = 40, MOST_RELATED = 64 };

/* The rows of one order that are still to be shown. Equal rows are one and the same string. */
typedef struct {
    const char **rows;
    int count;
} Span;

typedef struct {
    const char *row;
    int earliest, latest; // places in the part, from 1
    guint orders;         // how many print it in this part
    guint last_order;     // the latest of those, from 1
    guint64 bit;          // stands for it in a set; 0 past the first MOST_RELATED
    guint64 after;        // the set of those that always come before it
} Range;

static guint64 scatter(const char *row) {
    const guint64 odd = G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    guint64 hash = GPOINTER_TO_SIZE(row) * odd;
    return (hash ^ hash >> 29) * odd;
}

/* The length of the next part; G_MAXINT if it takes all that is left. A sum of hashes stands for a
 * set of rows: a collision only ends a part early. */
static int part_length(const Span *spans, guint count) {
    g_autofree guint64 *sums = g_new0(guint64, count);
    for (int length = 1;; length++) {
        bool same = true;
        for (guint i = 0; i < count; i++) {
            if (spans[i].count < length) {
                return G_MAXINT;
            }
            sums[i] += scatter(spans[i].rows[length - 1]);
            same = same && sums[i] == sums[0];
        }
        if (same) {
            return length;
        }
    }
}

static guint hash_way(gconstpointer key) {
    const Span *way = key;
    guint hash = 0;
    for (int row = 0; row < way->count; row++) {
        hash = hash * 33 + g_direct_hash(way->rows[row]);
    }
    return hash;
}

static gboolean same_way(gconstpointer left, gconstpointer right) {
    const Span *a = left;
    const Span *b = right;
    return a->count == b->count && memcmp(a->rows, b->rows, (size_t)a->count * sizeof(char *)) == 0;
}

/* Fills `ways` with the distinct ways through the next `length` rows, and returns their number. */
static guint distinct_ways(const Span *spans, guint count, int length, Span *ways) {
    g_autoptr(GHashTable) known = g_hash_table_new(hash_way, same_way);
    guint found = 0;
    for (guint i = 0; i < count; i++) {
        ways[found] = (Span){spans[i].rows, MIN(length, spans[i].count)};
        if (!g_hash_table_contains(known, &ways[found])) {
            g_hash_table_add(known, &ways[found++]);
        }
    }
    return found;
}

static char *way_text(const Span *way) {
    GString *text = g_string_new(way->count > 0 ? way->rows[0] : "(no more)");
    for (int row = 1; row < way->count; row++) {
        g_string_append_printf(text, " → %s", way->rows[row]);
    }
    return g_string_free(text, FALSE);
}

static int compare_ranges(const void *left, const void *right) {
    const Range *a = left;
    const Range *b = right;
    int difference = a->earliest != b->earliest ? a->earliest - b->earliest : a->latest - b->latest;
    return difference != 0 ? difference : strcmp(a->row, b->row);
}

static GArray *find_ranges(const Span *spans, guint count, int length) {
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL); // from 1
    for (guint i = 0; i < count; i++) {
        guint64 printed = 0;
        for (int place = 1; place <= MIN(length, spans[i].count); place++) {
            const char *row = spans[i].rows[place - 1];
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, row));
            if (number == 0) {
                guint64 bit = ranges->len < MOST_RELATED ? (guint64)1 << ranges->len : 0;
                Range first = {.row = row, .earliest = place, .bit = bit, .after = printed};
                g_array_append_val(ranges, first);
                number = ranges->len;
                g_hash_table_insert(numbers, (char *)row, GUINT_TO_POINTER(number));
            }
            Range *range = &g_array_index(ranges, Range, number - 1);
            range->earliest = MIN(range->earliest, place);
            range->latest = MAX(range->latest, place);
            range->orders += range->last_order != i + 1;
            range->last_order = i + 1;
            range->after &= printed;
            printed |= range->bit;
        }
    }
    g_array_sort(ranges, compare_ranges);
    return ranges;
}

/* Names what `range` always follows, but not what those follow in turn. */
static void print_forerunners(const Range *range, const Range *all, guint count) {
    guint64 direct = range->after;
    for (guint i = 0; i < count; i++) {
        direct &= range->after & all[i].bit ? ~all[i].after : G_MAXUINT64;
    }
    const char *joint = ", after ";
    for (guint i = 0; i < count; i++) {
        if (direct & all[i].bit) {
            printf("%s`%s`", joint, all[i].row);
            joint = " and ";
        }
    }
}

static void print_ranges(const Span *spans, guint count, int length, const Palette *palette) {
    g_autoptr(GArray) ranges = find_ranges(spans, count, length);
    const Range *all = &g_array_index(ranges, Range, 0);
    int width = 0;
    for (guint i = 0; i < ranges->len; i++) {
        width = MAX(width, MIN(text_width(all[i].row), MOST_NAME_WIDTH));
    }
    for (const Range *range = all; range < all + ranges->len; range++) {
        printf("  %s│%s ", palette->yellow, palette->reset);
        print_padded(stdout, range->row, width);
        printf("   %splace %d", palette->dim, range->earliest);
        if (range->latest > range->earliest) {
            printf(" to %d", range->latest);
        }
        if (ranges->len <= MOST_RELATED) {
            print_forerunners(range, all, ranges->len);
        }
        printf("%s%s\n", range->orders < count ? ", or not here" : "", palette->reset);
    }
}

static void print_part(const Span *spans, guint count, int length) {
    const Palette *palette = terminal_palette(stdout);
    g_autofree Span *ways = g_new(Span, count);
    guint found = distinct_ways(spans, count, length, ways);
    if (found == 1) {
        for (int row = 0; row < ways[0].count; row++) {
            printf("    %s\n", ways[0].rows[row]);
        }
        return;
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    bool listed = found <= MOST_WAYS_LISTED;
    for (guint i = 0; listed && i < found; i++) {
        g_ptr_array_add(texts, way_text(&ways[i]));
        listed = text_width(texts->pdata[i]) <= PAGE_WIDTH - 4;
    }
    printf("  %s┌ in one of %u ways%s\n", palette->yellow, found, palette->reset);
    for (guint i = 0; listed && i < found; i++) {
        printf("  %s│%s %s\n", palette->yellow, palette->reset, (char *)texts->pdata[i]);
    }
    if (!listed) {
        print_ranges(spans, count, length, palette);
    }
    printf("  %s└%s\n", palette->yellow, palette->reset);
}

/* Takes the rows that all the spans end with off them, and returns how many those are. */
static int cut_common_end(Span *spans, guint count) {
    for (int cut = 0;; cut++) {
        for (guint i = 0; i < count; i++) {
            if (spans[i].count == 0 ||
                spans[i].rows[spans[i].count - 1] != spans[0].rows[spans[0].count - 1]) {
                return cut;
            }
        }
        for (guint i = 0; i < count; i++) {
            spans[i].count--;
        }
    }
}

/* Owns the strings and arrays of all the spans. */
typedef struct {
    GStringChunk *rows;
    GHashTable *rows_by_line;
    GPtrArray *arrays;
} Store;

static char *keep_row(Store *store, char *owned_row) {
    g_autofree char *row = owned_row;
    return row ? g_string_chunk_insert_const(store->rows, row) : NULL;
}

/* As order_rows, but each distinct line is prepared once. */
static Span span_of(const Order *order, Store *store) {
    int count = (int)g_strv_length(order->lines);
    const char **rows = g_new(const char *, (gsize)count + 1);
    g_ptr_array_add(store->arrays, rows);
    for (int i = 0; i < count; i++) {
        char *row = g_hash_table_lookup(store->rows_by_line, order->lines[i]);
        if (!row) {
            row = keep_row(store, terminal_cell(order->lines[i]));
            g_hash_table_insert(store->rows_by_line, order->lines[i], row);
        }
        rows[i] = row;
    }
    rows[count] = keep_row(store, ending_row(order));
    return (Span){rows, count + (rows[count] != NULL)};
}

void run_print_outline(const GPtrArray *orders) {
    guint count = orders->len;
    g_assert(count > 0);
    g_autoptr(GStringChunk) rows = g_string_chunk_new(1 << 12);
    g_autoptr(GHashTable) rows_by_line = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) arrays = g_ptr_array_new_with_free_func(g_free);
    g_autofree Span *spans = g_new(Span, count);
    for (guint i = 0; i < count; i++) {
        spans[i] = span_of(orders->pdata[i], &(Store){rows, rows_by_line, arrays});
    }
    int end_length = cut_common_end(spans, count);
    Span end = {spans[0].rows + spans[0].count, end_length};

    int length = 0;
    while ((length = part_length(spans, count)) != G_MAXINT) {
        print_part(spans, count, length);
        for (guint i = 0; i < count; i++) {
            spans[i] = (Span){spans[i].rows + length, spans[i].count - length};
        }
    }
    print_part(spans, count, length);
    print_part(&end, 1, end_length);
}
