#include "answers/reader.h"

#include "answers/keywords.h"
#include "base/translate.h"
#include "key/blanks.h"
#include "key/lines.h"

#include <string.h>

#define CURE _("Write only the printed lines, each on a line of its own, as it is printed.")

static const char *const NOTES[] = {
    N_("Skipped code fences, rules, shell prompts or stack frames."),
    N_("Skipped comments."),
    N_("Read the output from comments."),
    N_("Skipped a heading."),
    N_("Took off the numbering."),
    N_("Took off the bullets."),
    N_("Split a list into lines."),
    N_("Left out remarks."),
    N_("Overlooked letter case, spacing, quotes or punctuation."),
    N_("Split a line at `or` into alternatives."),
    N_("Left out the name of the student or the exercise."),
    N_("Left out lines of standard error, which neither earn nor cost."),
    N_("Left out text that does not look like output."),
};
G_STATIC_ASSERT(UNDID_OTHER_TEXT == 1 << (G_N_ELEMENTS(NOTES) - 1));

static Reading unreadable(const char *reason, const char *cure) {
    return (Reading){.orders = lines_array_new(),
                     .notes = g_new0(char *, 1),
                     .reason = g_strjoin(" ", reason, cure, NULL)};
}

static Reading past_limit(const char *reason) {
    return unreadable(reason, _("Hand in only the predicted output."));
}

static Reading too_many_lines(Phrases *pool) {
    return past_limit(
        phrase(pool, _("The answer is past the limit of %d lines."), MAX_ANSWER_LINES));
}

static int compare_items(const void *left, const void *right) {
    return strcmp(((const Item *)left)->match.line, ((const Item *)right)->match.line);
}

static bool is_rearranged(const Parse *left, const Parse *right) {
    g_autoptr(GArray) lefts = g_array_copy(left->items);
    g_autoptr(GArray) rights = g_array_copy(right->items);
    g_array_sort(lefts, compare_items);
    g_array_sort(rights, compare_items);
    bool is_same = lefts->len == rights->len;
    for (guint i = 0; is_same && i < lefts->len; i++) {
        is_same =
            compare_items(&g_array_index(lefts, Item, i), &g_array_index(rights, Item, i)) == 0;
    }
    return is_same;
}

/* `red green (or green red)`. Only where each side has the same lines is it clear how far the
 * `or` reaches. */
static bool read_either(Reader *reader, const char *text, GPtrArray *orders) {
    static Pattern word = TEXT_PATTERN("(?<=\\S)[,;]?\\s++\\(?\\pL++:?(?=\\s)");
    g_autoptr(GArray) words = pattern_spans(&word, text, MAX_ALTERNATIVES);
    g_autoptr(GPtrArray) sides = g_ptr_array_new_with_free_func((GDestroyNotify)parse_free);
    int length = (int)strlen(text);
    for (guint i = 0, start = 0; i <= words->len; i++) {
        Span span = i < words->len ? span_at(words, i) : (Span){length, length};
        g_autofree char *joint = text_between(text, span.start + (i < words->len), span.end);
        if (i < words->len ? keyword_meaning(joint) != MEANS_OR : sides->len == 0) {
            continue;
        }
        g_autofree char *part = text_between(text, (int)start, span.start);
        Row row = {.kind = ROW_TEXT, .text = g_string_chunk_insert(reader->pool, part)};
        Parse *side = read_order(reader, &row, 1);
        g_ptr_array_add(sides, side);
        if (!side || side->doubt || side->items->len < 2 || !is_rearranged(sides->pdata[0], side)) {
            return false;
        }
        side->undone |= UNDID_OR;
        start = (guint)span.end;
    }
    bool is_read = sides->len > 0;
    g_ptr_array_extend_and_steal(orders, g_steal_pointer(&sides));
    return is_read;
}

/* The one row that is neither a name, a frame nor a heading; else NULL. */
static const Row *sole_text(const Row *rows, guint count) {
    const Row *sole = NULL;
    for (guint i = 0; i < count; i++) {
        if (rows[i].kind <= ROW_COMMENT && sole) {
            return NULL;
        }
        sole = rows[i].kind <= ROW_COMMENT ? &rows[i] : sole;
    }
    return sole;
}

static void read_alternative(Reader *reader, const Row *rows, guint count, GPtrArray *orders) {
    g_autoptr(Parse) order = read_order(reader, rows, count);
    const Row *sole = order && order->doubt ? sole_text(rows, count) : NULL;
    if (order && !(sole && read_either(reader, sole->text, orders))) {
        g_ptr_array_add(orders, g_steal_pointer(&order));
    }
}

static const char *note_on_guess(Phrases *pool, const Item *item) {
    const char *typed = quoted(pool, item->typed);
    return item->match.may_quote
               ? phrase(pool, _("Read %1$s as %2$s."), typed, quoted(pool, item->match.line))
               : phrase(pool, _("Read %s as the one line that it fits."), typed);
}

static char **write_notes(const Reader *reader, const Parse *all) {
    enum { MOST_GUESSES = 10 };
    GPtrArray *notes = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(NOTES); i++) {
        if (all->undone & 1U << i) {
            g_ptr_array_add(notes, g_strdup(translate(NOTES[i])));
        }
    }
    guint most = notes->len + MOST_GUESSES;
    for (guint i = 0; i < all->items->len && notes->len < most; i++) {
        const Item *item = parse_item(all, i);
        const char *note =
            item->match.reach == REACH_GUESS ? note_on_guess(reader->pool, item) : NULL;
        if (note && !g_ptr_array_find_with_equal_func(notes, note, g_str_equal, NULL)) {
            g_ptr_array_add(notes, g_strdup(note));
        }
    }
    return lines_finish(notes);
}

static char **lines_of(const Parse *order) {
    char **lines = g_new0(char *, order->items->len + 1);
    for (guint i = 0; i < order->items->len; i++) {
        lines[i] = g_strdup(parse_item(order, i)->match.line);
    }
    return lines;
}

/* Values alone, from a program that prints none, may be the places of its lines. */
static bool is_about_the_program(const Reader *reader, const GPtrArray *orders, const Parse *all) {
    for (guint i = 0; i < all->items->len; i++) {
        if (parse_item(all, i)->match.kind != LINE_VALUE) {
            return true;
        }
    }
    return orders->len > 0 &&
           (all->items->len == 0 || vocabulary_prints_values(reader->vocabulary));
}

static Reading conclude(const Reader *reader, const GPtrArray *orders, const Parse *all) {
    if (!is_about_the_program(reader, orders, all) || all->is_unclear) {
        return unreadable(all->doubt ? all->doubt
                                     : _("No line of the answer is one that the program prints."),
                          CURE);
    }
    const char *doubt = all->doubt || !all->wild
                            ? all->doubt
                            : doubt_sentence(reader->pool, DOUBT_NOT_MEANT, all->wild);
    Reading reading = {
        .orders = lines_array_new(),
        .notes = write_notes(reader, all),
        .reason = doubt ? g_strjoin(" ", doubt, CURE, NULL) : NULL,
        .stands_if_right = !all->doubt,
    };
    for (guint i = 0; i < orders->len; i++) {
        g_ptr_array_add(reading.orders, lines_of(orders->pdata[i]));
    }
    return reading;
}

static Reading read_sorted(Reader *reader, const GArray *sorted, unsigned undone) {
    const Row *rows = &g_array_index(sorted, Row, 0);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)parse_free);
    g_autoptr(Parse) all = parse_new();
    all->undone = undone;
    for (guint start = 0, end = 0; start < sorted->len && !all->is_unclear; start = ++end) {
        while (end < sorted->len && rows[end].kind != ROW_OR) {
            end++;
        }
        guint known = orders->len;
        read_alternative(reader, rows + start, end - start, orders);
        for (; known < orders->len; known++) {
            parse_append(all, orders->pdata[known]);
        }
        if (orders->len > MAX_ALTERNATIVES) {
            return past_limit(phrase(reader->pool,
                                     _("The answer is past the limit of %d alternatives."),
                                     MAX_ALTERNATIVES));
        }
        if (all->items->len > MAX_ANSWER_LINES) {
            return too_many_lines(reader->pool);
        }
    }
    return *reader->tries_left < 0 ? past_limit(_("The answer has too much text besides output."))
                                   : conclude(reader, orders, all);
}

static char *gist_of(const GPtrArray *lines, const GArray *rows) {
    GString *gist = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++) {
        if (g_array_index(rows, Row, i).kind != ROW_NAME) {
            g_string_append_printf(gist, "%s\n", (const char *)lines->pdata[i]);
        }
    }
    return g_string_free(gist, false);
}

/* Frames leave an answer as they left the key. Finding them is slow in a very long text, whose
 * frames are left to sort_rows(); and an answer of frames alone is not a blank one. */
static char *without_frames(const char *text, size_t length) {
    enum { LONGEST = 64 << 10 };
    g_autofree char *typed = g_strndup(text, length);
    g_autofree char *bare = length <= LONGEST ? text_without_frames(typed) : NULL;
    return bare && bare[strspn(bare, " \t\r\n")] ? g_steal_pointer(&bare) : g_steal_pointer(&typed);
}

void reading_clear(Reading *reading) {
    g_clear_pointer(&reading->orders, g_ptr_array_unref);
    g_clear_pointer(&reading->notes, g_strfreev);
    g_clear_pointer(&reading->reason, g_free);
    g_clear_pointer(&reading->gist, g_free);
}

Reading answer_read(const Printout *printout, const char *const *names, const char *text,
                    size_t length) {
    g_autoptr(Phrases) pool = phrases_new();
    if (length > MAX_ANSWER_BYTES) {
        return past_limit(
            phrase(pool, _("The answer is past the limit of %d MiB."), MAX_ANSWER_BYTES >> 20));
    }
    if (length > 0 && !g_utf8_validate_len(text, length, NULL)) {
        return unreadable(_("The answer is not UTF-8 text."),
                          _("Save it as plain text with the encoding UTF-8."));
    }
    enum { MOST_ROWS = MAX_ANSWER_LINES + MAX_ALTERNATIVES };
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) spaced = g_hash_table_new(NULL, NULL);
    g_autofree char *bare = without_frames(length > 0 ? text : "", length);
    lines_append_spaced(lines, spaced, bare, strlen(bare), MOST_ROWS);
    if (lines->len == 0) {
        return (Reading){.orders = lines_array_new(), .notes = g_new0(char *, 1)};
    }
    if (lines->len > MOST_ROWS) {
        return too_many_lines(pool);
    }
    int tries_left = 12 * MAX_ANSWER_LINES;
    Reader reader = {printout, printout->vocabulary, pool, &tries_left, false};
    g_autoptr(GArray) rows = sort_rows(&reader, names, lines, spaced);
    Reading reading = read_sorted(&reader, rows, strlen(bare) < length ? UNDID_FRAME : 0);
    reading.gist = reading.reason ? gist_of(lines, rows) : NULL;
    return reading;
}
