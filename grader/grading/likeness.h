/* How near a predicted order is to the legal ones. */
#pragma once

#include "grading/legal.h"

/* One predicted order, prepared for comparing with many. */
typedef struct Likeness Likeness;

/* Borrows both. */
Likeness *likeness_new(const Rubric *rubric, char *const *lines);
void likeness_free(Likeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Likeness, likeness_free)

/* Kendall's tau over the lines that both orders have, times the share of the longer order that
 * those lines are: from -1 to 1, and 0 with no pair in common. Takes time in n log n. */
double likeness_to(Likeness *likeness, const Legal *legal);

/* The one of `orders`, which is not empty, that is most alike. Ties go to the longer common start,
 * then to the earlier order. */
const Legal *likeness_nearest(Likeness *likeness, const GPtrArray *orders, double *tau);
