/* The point at which a predicted order leaves the last legal one. */
#pragma once

#include "grading/legal.h"

/* The index of the first line that no legal order has at that point; the number of lines if the
 * prediction only stops early. */
guint departure_index(const Rubric *rubric, char *const *lines);

/* The legal orders that start with the first `count` lines. The caller unrefs the array. */
GPtrArray *orders_starting_with(const Rubric *rubric, char *const *lines, guint count);
