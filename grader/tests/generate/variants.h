/* Looking at what `vary` and `new` have written, as their user would. */
#pragma once

#include "support/support.h"

/* The orders of `run --json`. The caller owns them. */
cJSON *orders_of(const char *path);
/* The ids of the misconceptions that a program tells apart, each followed by a space. The caller
 * frees them. */
char *misconceptions_of(const char *path);

/* Asserts that the exercise has `count` variants, that each is as hard as its own program and has
 * a reference answer that is right, and that no two programs share an order. */
void assert_fair_variants(const char *exercise, guint count);
