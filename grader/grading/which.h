/* `ask: which`: the student is shown several orders, and ticks those that are possible. The legal
 * ones among them are the rubric's required orders. */
#pragma once

#include "grading/score.h"

/* Gives a rubric, which is otherwise complete, its choices: the settings', or else picked ones. */
bool which_prepare(Rubric *rubric, GError **error);

/* As answer_read(). The orders are the ticked ones, named by their labels or written out. */
Reading which_read(const Rubric *rubric, const char *const *names, const char *text, size_t length);

/* What it earns to tick so many of the possible choices and of the impossible ones. */
double which_share(const Rubric *rubric, guint possible, guint impossible);
/* The mean share of one who tosses a coin for each choice. */
double which_guess_share(const Rubric *rubric);
