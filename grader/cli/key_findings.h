/* What `run` and `check` say about a key. The caller frees each text. */
#pragma once

#include "key/key.h"

/* An order as a person sees it: its lines, made inert, and then its ending, unless that is a plain
 * exit. Never empty. For g_strfreev. */
char **order_rows(const Order *order);
/* NULL for a plain exit. */
char *ending_row(const Order *order);

/* Each of these is NULL if there is nothing to say. */
char *incomplete_key_problem(const Key *key);
char *fragile_key_warning(const Key *key);
/* If `witness`, such as "Node", printed one of `seen` that the key lacks: that order, and `cure`.
 */
char *order_outside_key_problem(const char *witness, const GPtrArray *seen, const Key *key,
                                const char *cure);
char *live_order_outside_key_problem(const GPtrArray *seen, const Key *key);
