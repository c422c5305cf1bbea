#include "grading/feedback/departure.h"

#include "key/lines.h"

guint departure_index(const Rubric *rubric, char *const *lines) {
    guint index = 0;
    for (guint i = 0; i < rubric->legal->len; i++) {
        const Legal *legal = rubric->legal->pdata[i];
        guint shared = lines_shared_start(lines, legal->lines);
        index = MAX(index, shared);
    }
    return index;
}

GPtrArray *orders_starting_with(const Rubric *rubric, char *const *lines, guint count) {
    GPtrArray *orders = g_ptr_array_new();
    for (guint i = 0; i < rubric->legal->len; i++) {
        Legal *legal = rubric->legal->pdata[i];
        if (lines_shared_start(lines, legal->lines) >= count) {
            g_ptr_array_add(orders, legal);
        }
    }
    return orders;
}
