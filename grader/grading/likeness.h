/* How near a predicted order is to the legal ones: Kendall's tau over the union of their lines. */
#pragma once

#include "grading/legal.h"

/* One predicted order, prepared for comparing with many. */
typedef struct Likeness Likeness;

/* Borrows both. */
Likeness *likeness_new(const Rubric *rubric, char *const *lines);
void likeness_free(Likeness *likeness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Likeness, likeness_free)

/* (right - wrong) / pairs, from -1 to 1; 0 with no pairs. Takes time in n log n. */
double likeness_to(Likeness *likeness, const Legal *legal);

/* The one of `orders`, which is not empty, that is most alike. Ties go to the longer common start,
 * then to the earlier order. */
const Legal *likeness_nearest(Likeness *likeness, const GPtrArray *orders, double *tau);
