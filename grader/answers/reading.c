#include "answers/reader.h"

#include "key/lines.h"

#include <string.h>

#define CURE " Write each printed line on a line of its own, as it is printed."

static const char *const NOTES[] = {
    "Skipped code fences, rules or shell prompts.",
    "Skipped comments.",
    "Read the output from comments.",
    "Skipped a heading.",
    "Took off the numbering.",
    "Took off the bullets.",
    "Split a list into lines.",
    "Left out remarks.",
    "Overlooked letter case, spacing, quotes or punctuation.",
    "Split a line at `or` into alternatives.",
};
G_STATIC_ASSERT(UNDID_OR == 1 << (G_N_ELEMENTS(NOTES) - 1));

static Reading unreadable(const char *reason, const char *cure) {
    return (Reading){lines_array_new(), g_new0(char *, 1), g_strconcat(reason, cure, NULL)};
}

static Reading past_limit(Phrases *pool, int limit, const char *what) {
    return unreadable(phrase(pool, "The answer is past the limit of %d %s.", limit, what),
                      " Hand in only the predicted output.");
}

/* `red green (or green red)`. Only where each side has the same lines is it clear how far the
 * `or` reaches. */
static bool read_either(Reader *reader, const char *text, GPtrArray *orders) {
    static Pattern word = TEXT_PATTERN("(?<=\\S)[,;]?\\s++\\(?or:?\\s++");
    g_autoptr(GArray) spans = pattern_spans(&word, text, MAX_ALTERNATIVES);
    if (spans->len == 0) {
        return false;
    }
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func((GDestroyNotify)parse_free);
    for (guint i = 0; i <= spans->len; i++) {
        g_autofree char *part =
            text_between(text, i > 0 ? span_at(spans, i - 1).end : 0,
                         i < spans->len ? span_at(spans, i).start : (int)strlen(text));
        Row row = {.kind = ROW_OUTPUT, .text = g_string_chunk_insert(reader->pool, part)};
        Parse *side = read_order(reader, &row, 1);
        g_ptr_array_add(sides, side);
        if (side->doubt || side->items->len < 2 || !is_rearranged(sides->pdata[0], side)) {
            return false;
        }
        side->undone |= UNDID_OR;
    }
    g_ptr_array_extend_and_steal(orders, g_steal_pointer(&sides));
    return true;
}

static void read_alternative(Reader *reader, const Row *rows, guint count, GPtrArray *orders) {
    g_autoptr(Parse) order = read_order(reader, rows, count);
    if (order && (order->doubt || !parse_has_printable(reader, order)) && count == 1 &&
        rows[0].kind == ROW_OUTPUT && read_either(reader, rows[0].text, orders)) {
        return;
    }
    if (order) {
        g_ptr_array_add(orders, g_steal_pointer(&order));
    }
}

static const char *note_on_guess(const Reader *reader, Item item) {
    Phrases *pool = reader->pool;
    return phrase(pool, "Read %s as %s.", quoted(pool, item.guessed_from),
                  vocabulary_may_quote(reader->vocabulary, item.line)
                      ? quoted(pool, item.line)
                      : "the one line that it fits");
}

static char **write_notes(const Reader *reader, const Parse *all) {
    enum { MOST_GUESSES = 10 };
    GPtrArray *notes = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(NOTES); i++) {
        if (all->undone & 1U << i) {
            g_ptr_array_add(notes, g_strdup(NOTES[i]));
        }
    }
    guint most = notes->len + MOST_GUESSES;
    for (guint i = 0; i < all->items->len && notes->len < most; i++) {
        Item item = parse_item(all, i);
        const char *note = item.guessed_from ? note_on_guess(reader, item) : NULL;
        if (note && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL)) {
            g_ptr_array_add(notes, g_strdup(note));
        }
    }
    return lines_finish(notes);
}

static Reading accept(const Reader *reader, const GPtrArray *orders, const Parse *all) {
    Reading reading = {lines_array_new(), write_notes(reader, all), NULL};
    for (guint i = 0; i < orders->len; i++) {
        const Parse *order = orders->pdata[i];
        char **lines = g_new0(char *, order->items->len + 1);
        for (guint j = 0; j < order->items->len; j++) {
            lines[j] = g_strdup(parse_item(order, j).line);
        }
        g_ptr_array_add(reading.orders, lines);
    }
    return reading;
}

static Reading read_sorted(Reader *reader, const GArray *sorted) {
    const Row *rows = (const Row *)(void *)sorted->data;
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)parse_free);
    g_autoptr(Parse) all = parse_new();
    bool recognised = false;
    for (guint start = 0, end = 0; start < sorted->len; start = ++end) {
        while (end < sorted->len && rows[end].kind != ROW_OR) {
            end++;
        }
        guint known = orders->len;
        read_alternative(reader, rows + start, end - start, orders);
        for (; known < orders->len; known++) {
            const Parse *order = orders->pdata[known];
            parse_append(all, order);
            recognised |= order->items->len == 0 || parse_has_printable(reader, order);
        }
        if (orders->len > MAX_ALTERNATIVES) {
            return past_limit(reader->pool, MAX_ALTERNATIVES, "alternatives");
        }
        if (all->items->len > MAX_ANSWER_LINES) {
            return past_limit(reader->pool, MAX_ANSWER_LINES, "lines");
        }
        if (all->doubt) {
            return unreadable(all->doubt, CURE);
        }
    }
    return recognised ? accept(reader, orders, all)
                      : unreadable("No line of the answer is one that the program prints.", CURE);
}

Reading answer_read(const Printout *printout, const char *text, size_t length) {
    g_autoptr(Phrases) pool = phrases_new();
    if (length > MAX_ANSWER_BYTES) {
        return past_limit(pool, MAX_ANSWER_BYTES >> 20, "MiB");
    }
    if (length > 0 && !g_utf8_validate_len(text, length, NULL)) {
        return unreadable("The answer is not UTF-8 text.",
                          " Save it as plain text with the encoding UTF-8.");
    }
    enum { MOST_ROWS = MAX_ANSWER_LINES + MAX_ALTERNATIVES };
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) spaced = g_hash_table_new(NULL, NULL);
    lines_append_spaced(lines, spaced, length > 0 ? text : "", length, MOST_ROWS);
    if (lines->len == 0) {
        return (Reading){lines_array_new(), g_new0(char *, 1), NULL};
    }
    if (lines->len > MOST_ROWS) {
        return past_limit(pool, MAX_ANSWER_LINES, "lines");
    }
    Reader reader = {.printout = printout, .vocabulary = printout->vocabulary, .pool = pool};
    g_autoptr(GArray) rows = sort_rows(&reader, lines, spaced);
    return read_sorted(&reader, rows);
}
