#include "cli/run/view.h"

#include "base/layout.h"
#include "base/terminal.h"
#include "cli/key_findings.h"

#include <math.h>

enum { MOST_COLUMNS = 8, COMMONEST_SHOWN = 3, MOST_CRASHES = 5, GUTTER = 4, BAR_WIDTH = 20 };

/* An order that is shown in full. */
typedef struct {
    const Order *order;
    char *heading;
    char **rows;
    int count, seen;
} Column;

static void column_free(void *data) {
    Column *column = data;
    g_free(column->heading);
    g_strfreev(column->rows);
    g_free(column);
}

static int compare_by_seen(const void *left, const void *right) {
    return (*(Column *const *)right)->seen - (*(Column *const *)left)->seen;
}

/* All the orders of a small key; of a large one, those that the live runs saw most. */
static GPtrArray *choose_columns(const RunResult *result) {
    const GPtrArray *orders = result->key->orders;
    bool is_large = orders->len > MOST_COLUMNS;
    GPtrArray *columns = g_ptr_array_new_with_free_func(column_free);
    for (guint i = 0; i < orders->len; i++) {
        int seen = run_times_seen(result, orders->pdata[i]);
        if (seen > 0 || !is_large) {
            Column *column = g_new(Column, 1);
            char **rows = order_rows(orders->pdata[i]);
            *column = (Column){orders->pdata[i], g_strdup_printf("Order %u", i + 1), rows,
                               (int)g_strv_length(rows), seen};
            g_ptr_array_add(columns, column);
        }
    }
    if (is_large) {
        g_ptr_array_sort(columns, compare_by_seen);
        g_ptr_array_set_size(columns, (int)MIN(columns->len, COMMONEST_SHOWN));
    }
    return columns;
}

static const char *cell(const Column *column, int row) {
    return row < column->count ? column->rows[row] : NULL;
}

static bool row_varies(const GPtrArray *columns, int row) {
    for (guint i = 1; i < columns->len; i++) {
        if (g_strcmp0(cell(columns->pdata[i], row), cell(columns->pdata[0], row)) != 0) {
            return true;
        }
    }
    return false;
}

static int column_width(const GPtrArray *columns) {
    int width = 0;
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        width = MAX(width, text_width(column->heading));
        for (int row = 0; row < column->count; row++) {
            width = MAX(width, text_width(column->rows[row]));
        }
    }
    return width + GUTTER;
}

/* Shows the columns from `first` up to `end` side by side. */
static void print_block(const GPtrArray *columns, guint first, guint end, int width) {
    const Palette *palette = terminal_palette(stdout);
    int height = 0;
    printf("\n    %s", palette->bold);
    for (guint i = first; i < end; i++) {
        const Column *column = columns->pdata[i];
        print_padded(stdout, column->heading, i + 1 < end ? width : 0);
        height = MAX(height, column->count);
    }
    printf("%s\n", palette->reset);

    for (int row = 0; row < height; row++) {
        bool varies = row_varies(columns, row);
        printf("  %s%s ", varies ? palette->yellow : "", varies ? "*" : " ");
        while (!cell(columns->pdata[end - 1], row)) {
            end--;
        }
        for (guint i = first; i < end; i++) {
            const char *text = cell(columns->pdata[i], row);
            print_padded(stdout, text ? text : "", i + 1 < end ? width : 0);
        }
        printf("%s\n", varies ? palette->reset : "");
    }
}

static void print_columns(const GPtrArray *columns) {
    int width = column_width(columns);
    guint abreast = (guint)MAX(1, PAGE_WIDTH / width);
    for (guint first = 0; first < columns->len; first += abreast) {
        print_block(columns, first, MIN(first + abreast, columns->len), width);
    }
}

static void print_parting(const GPtrArray *columns) {
    int row = 0;
    while (cell(columns->pdata[0], row) && !row_varies(columns, row)) {
        row++;
    }
    if (row_varies(columns, row)) {
        printf("\nThe orders part at line %d; * marks the lines that vary.\n", row + 1);
    }
}

static void print_bar(int seen, int runs, const Palette *palette) {
    int length = (int)ceil((double)BAR_WIDTH * seen / runs);
    printf("%6d %4.0f%%  %s", seen, 100.0 * seen / runs, palette->cyan);
    for (int i = 0; i < BAR_WIDTH; i++) {
        fputs(i < length ? "█" : " ", stdout);
    }
    printf("%s  ", palette->reset);
}

static void print_tally(const GPtrArray *columns, int runs) {
    const Palette *palette = terminal_palette(stdout);
    printf("\n    %s%-6s%-*s--replay%s\n", palette->dim, "Order", runs > 0 ? BAR_WIDTH + 16 : 0,
           runs > 0 ? "   Live runs" : "", palette->reset);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        printf("    %5s ", strchr(column->heading, ' ') + 1);
        if (runs > 0) {
            print_bar(column->seen, runs, palette);
        }
        g_autofree char *replay = terminal_text(column->order->replay);
        fputs(*replay ? replay : "''", stdout);
        NodeVersions only_on = column->order->only_on;
        if (only_on) {
            g_autofree char *versions = node_versions_text(only_on);
            printf(" --node-version %d  %s(only on Node %s)%s", node_versions_oldest(only_on),
                   palette->dim, versions, palette->reset);
        }
        putchar('\n');
    }
}

static void print_crashes(const GPtrArray *orders) {
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < orders->len && g_hash_table_size(shown) < MOST_CRASHES; i++) {
        const Order *order = orders->pdata[i];
        if (order->crash && g_hash_table_add(shown, order->crash)) {
            const Palette *palette = terminal_palette(stdout);
            printf("%s%sCrash:%s ", g_hash_table_size(shown) == 1 ? "\n" : "", palette->red,
                   palette->reset);
            print_wrapped(stdout, (int)strlen("Crash: "), order->crash);
        }
    }
}

static void print_heading(const RunResult *result) {
    const Key *key = result->key;
    const Palette *palette = terminal_palette(stdout);
    g_autofree char *name = terminal_text(result->name);
    printf("%s%s: %s%u possible order%s%s\n", palette->bold, name, key->complete ? "" : "at least ",
           key->orders->len, plural(key->orders->len), palette->reset);
    g_autofree char *versions = node_versions_text(key_versions(key));
    printf("%sNode %s, a lag of %d ms, %d schedule%s searched%s\n", palette->dim, versions,
           key->lag_ms, key->schedules, plural(key->schedules), palette->reset);
}

static void print_live_summary(const RunResult *result) {
    const LiveRuns *live = result->live;
    const GPtrArray *legal = result->key->orders;
    guint seen = 0;
    for (guint i = 0; i < live->orders->len; i++) {
        seen += orders_find(legal, live->orders->pdata[i]) >= 0;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    if (live->runs > 0 && live->stalled == live->runs) {
        print_wrapped(stdout, 0,
                      "\nThe machine stalled in every live run, so none of them counts. The key "
                      "does not depend on them.");
        return;
    }
    g_string_printf(text, "%d live run%s saw ", live->runs, plural(live->runs));
    if (seen == legal->len) {
        g_string_append(text, seen == 1 ? "this order" : "every order");
    } else {
        g_string_append_printf(text, "%u of the %u order%s", seen, legal->len, plural(legal->len));
    }
    g_string_append(text, seen == live->orders->len ? ", and no other." : ", AND MORE.");
    if (live->stalled > 0) {
        g_string_append_printf(text, "\nSet aside, as the machine stalled: %d.", live->stalled);
    }
    putchar('\n');
    print_wrapped(stdout, 0, text->str);
}

void run_print_text(const RunResult *result) {
    const GPtrArray *orders = result->key->orders;
    int runs = result->live ? result->live->runs - result->live->stalled : 0;
    g_autoptr(GPtrArray) columns = choose_columns(result);
    print_heading(result);
    if (orders->len == 1 || orders->len > MOST_COLUMNS) {
        putchar('\n');
        run_print_outline(orders);
    }
    if (orders->len > MOST_COLUMNS) {
        printf("\n--json lists them all.%s\n",
               columns->len > 0 ? " The commonest in the live runs:" : "");
    }
    if (orders->len > 1 && columns->len > 0) {
        print_columns(columns);
        print_parting(columns);
        print_tally(columns, runs);
    }
    print_crashes(orders);
    if (result->live) {
        print_live_summary(result);
    }
}
