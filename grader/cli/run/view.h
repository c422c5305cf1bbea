/* How `run` shows its result on standard output. */
#pragma once

#include "runner/runner.h"

/* Borrows all its fields. */
typedef struct {
    const char *name;
    const Key *key;
    const LiveRuns *live; // NULL if none were made
} RunResult;

/* How many live runs printed `order`. */
static inline int run_times_seen(const RunResult *result, const Order *order) {
    int times = 0;
    for (guint i = 0; result->live && i < result->live->orders->len; i++) {
        const Order *seen = result->live->orders->pdata[i];
        bool is_this = order_fits(order, seen) &&
                       result->key->orders->pdata[orders_find(result->key->orders, seen)] == order;
        times += is_this ? result->live->seen[i] : 0;
    }
    return times;
}

void run_print_text(const RunResult *result);
void run_print_json(const RunResult *result);

/* Sums up many orders as the lines that are fixed and the parts that vary. */
void run_print_outline(const GPtrArray *orders);
