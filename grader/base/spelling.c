#include "base/spelling.h"

#include <stdbool.h>
#include <stdlib.h>

static gunichar *characters(const char *text, long *count) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_to_ucs4_fast(valid, -1, count);
}

int edit_distance(const char *left, const char *right, int limit) {
    long rows = 0;
    long columns = 0;
    g_autofree gunichar *a = characters(left, &rows);
    g_autofree gunichar *b = characters(right, &columns);
    int too_far = limit + 1;
    if (labs(rows - columns) > limit) {
        return too_far;
    }

    // The usual table, but only its last three rows, and only the cells near the diagonal.
    long width = columns + 1;
    g_autofree int *cells = g_new(int, 3 * (gsize)width);
    for (long i = 0; i < 3 * width; i++) {
        cells[i] = (int)MIN(i, too_far);
    }
    for (long i = 1; i <= rows; i++) {
        int *row = cells + i % 3 * width;
        const int *above = cells + (i + 2) % 3 * width;
        const int *two_above = cells + (i + 1) % 3 * width;
        long first = MAX(1, i - limit);
        long last = MIN(columns, i + limit);
        row[first - 1] = (int)MIN(i, too_far);
        for (long j = first; j <= last; j++) {
            int cost = above[j - 1] + (a[i - 1] != b[j - 1]);
            cost = MIN(cost, row[j - 1] + 1);
            if (j < i + limit) {
                cost = MIN(cost, above[j] + 1);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost = MIN(cost, two_above[j - 2] + 1);
            }
            row[j] = MIN(cost, too_far);
        }
    }
    return cells[rows % 3 * width + columns];
}

static bool share_a_stem(const char *left, const char *right) {
    enum { SHORTEST_STEM = 3 };
    size_t length = MIN(strlen(left), strlen(right));
    return length >= SHORTEST_STEM && strncmp(left, right, length) == 0;
}

const char *nearest_name(const char *word, const char *const *names) {
    enum { MOST_SLIPS = 3, LETTERS_PER_SLIP = 3 };
    g_autofree char *typed = g_ascii_strdown(word, -1);
    int slips = (int)CLAMP(strlen(typed) / LETTERS_PER_SLIP, 1, MOST_SLIPS);

    const char *nearest = NULL;
    int least = G_MAXINT;
    for (; *names; names++) {
        g_autofree char *name = g_ascii_strdown(*names, -1);
        int distance = edit_distance(typed, name, slips);
        if (distance < least && (distance <= slips || share_a_stem(typed, name))) {
            nearest = *names;
            least = distance;
        }
    }
    return nearest;
}
