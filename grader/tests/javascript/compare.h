/* Keys and real runs in one notation, so that tests can compare them as strings. An order is its
 * lines joined by spaces, then "(exit 3)", "(crash 1)" or "(never)" unless it simply exits. */
#pragma once

#include "support/support.h"

/* Wide enough that no stall of a loaded machine takes Node outside a key. */
enum { DEFAULT_LAG = 3, WIDE_LAG = 10000 };

Result *search(const char *program, int node_version, int lag_ms);
/* The sorted orders of a search that succeeded, for g_strfreev; NULL if the key is incomplete. */
char **orders_of(const Result *search, const char *separator);

/* The Node that LOOPGRADE_NODE names, or else the one on the PATH. The version is 0 if there is
 * none, or none that loopgrade knows. */
int real_node_version(void);
/* Fails the test unless one run on that Node prints an order of the search's key and ends with
 * that order's exit code. Returns the order's index. */
int assert_node_stays_within(const Result *search, const char *program);
