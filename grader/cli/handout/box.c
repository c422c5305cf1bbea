#include "cli/handout/box.h"

enum {
    COLUMNS = 3,
    COLUMN_CHARACTERS = 24, // of handwriting, in a third of a page's width
    ROWS_STEP = 6,
    MOST_ROWS = 108, // three pages
};

static guint divide_up(guint number, guint divisor) {
    return (number + divisor - 1) / divisor;
}

static guint rows_of_longest_order(const Key *key) {
    guint most = 0;
    for (guint i = 0; i < key->orders->len; i++) {
        const Order *order = key->orders->pdata[i];
        guint rows = order->ending != ENDING_EXIT;
        for (char **line = order->lines; *line; line++) {
            rows += divide_up((guint)g_utf8_strlen(*line, -1), COLUMN_CHARACTERS);
        }
        most = MAX(most, rows);
    }
    return most;
}

static guint orders_asked(const HandedOut *each) {
    const Settings *settings = each->exercise->settings;
    if (settings->ask != ASK_ALL || !each->key) {
        return 1;
    }
    return settings->required ? settings->required->len : each->key->orders->len;
}

guint paper_box_rows(const HandedOut *each, const GArray *sheet) {
    guint needed = each->key ? rows_of_longest_order(each->key) : 2 * ROWS_STEP;
    guint rows = divide_up(needed + 1, ROWS_STEP) * ROWS_STEP; // one to spare, for a slip
    guint orders = 1;
    for (guint i = 0; each->exercise->settings->ask == ASK_ALL && i < sheet->len; i++) {
        orders = MAX(orders, orders_asked(&g_array_index(sheet, HandedOut, i)));
    }
    return MIN(MIN(rows, MOST_ROWS) * divide_up(orders, COLUMNS), MOST_ROWS);
}
