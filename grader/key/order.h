/* An order: what one run prints, and how it ends. */
#pragma once

#include "key/trace.h"
#include "key/versions.h"

typedef enum { ENDING_EXIT, ENDING_CRASH, ENDING_NEVER, ENDINGS } Ending;

/* Owns all its fields. */
typedef struct {
    char **lines; // valid UTF-8, as printed: not trimmed, and possibly empty
    Ending ending;
    int exit_code; // 0 for ENDING_NEVER
    char *crash;   // for ENDING_CRASH: "file:line: what was thrown"; else NULL
    char *replay;  // the choices that lead to it; NULL in a what-if and from a live run
    Trace *trace;  // NULL unless the key is a teaching key; see key.h
    /* In a key for several versions of Node, those that print it, unless all do. Its replay and its
     * trace are then the oldest one's. */
    NodeVersions only_on;
} Order;

void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* How many lines the two lists have in common at their start. */
guint lines_shared_start(char *const *left, char *const *right);
/* By lines, bytewise, then by ending and exit code. 0 means that they are the same order. */
int order_compare(const Order *left, const Order *right);
/* Whether `order` is `pattern` with its blanks filled in. */
bool order_fits(const Order *pattern, const Order *order);
const char *ending_name(Ending ending);
/* ENDINGS if `name`, which may be NULL, is that of none. */
Ending ending_named(const char *name);

/* A list of orders is a GPtrArray that owns them, kept sorted and free of repeats. */
GPtrArray *orders_new(void);
void orders_sort(GPtrArray *orders); // and frees any repeats
/* The index of the order equal to `order`, or -1. */
int orders_find_exactly(const GPtrArray *orders, const Order *order);
/* The same, or else that of the first order that it fits. A miss looks at every order. */
int orders_find(const GPtrArray *orders, const Order *order);
/* The first of `orders` that `others` lacks, or NULL. */
const Order *orders_first_outside(const GPtrArray *orders, const GPtrArray *others);
bool orders_can_end(const GPtrArray *orders);
bool orders_equal(const GPtrArray *left, const GPtrArray *right);

/* The caller owns the result of each. Reading gives NULL if the JSON is malformed. */
cJSON *order_to_json(const Order *order);
Order *order_from_json(const cJSON *json);
cJSON *orders_to_json(const GPtrArray *orders);
GPtrArray *orders_from_json(const cJSON *json);
