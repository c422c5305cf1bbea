/* What the orders of an answer earn. */
#pragma once

#include "grading/legal.h"

/* One of the answer's orders. */
typedef struct {
    char *const *lines;
    const Legal *nearest;
    bool is_legal;
    double earns; // on its own, from 0 to 1
} Attempt;

/* Owns its arrays, and borrows the rubric's and the answer's orders. */
typedef struct {
    double share;
    Attempt *attempts;
    guint count;
    guint worst;       // the first illegal attempt that earns least; 0 if all are legal
    GPtrArray *missed; // of Legal: the required orders that were not given
} Score;

/* `orders` is of char **, and is not empty. */
Score *score_new(const Rubric *rubric, const GPtrArray *orders);
void score_free(Score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_free)
