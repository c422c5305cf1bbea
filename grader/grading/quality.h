/* How good a question an exercise is: what its author may want to know before setting it. */
#pragma once

#include "grading/rubric.h"

/* The misconceptions that the exercise tells apart from the truth: a student who holds one, and
 * answers by it, can lose points and have it named. Of const WhatIf; the caller unrefs it. */
GPtrArray *quality_misconceptions(const Rubric *rubric);

/* The share, from 0 to 1, earned by listing the lines in the order in which the source has them.
 * Negative if the key does not tell that order, or no order is written. */
double quality_source_order_share(const Rubric *rubric);

/* Whether, under `ask: one`, every arrangement of the printed lines is legal, and there are at
 * least two. */
bool quality_accepts_anything(const Rubric *rubric);
