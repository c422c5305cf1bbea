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
    int index = result->live ? orders_find(result->live->orders, order) : -1;
    return index < 0 ? 0 : result->live->seen[index];
}

void run_print_text(const RunResult *result);
void run_print_json(const RunResult *result);

/* Sums up many orders as the lines that are fixed and the parts that vary. */
void run_print_outline(const GPtrArray *orders);
