/* Matching an answer with what the program would print in other circumstances. */
#pragma once

#include "grading/score.h"

/* Adds to `found` the WhatIf of each wrong rule that yields one of the answer's illegal orders.
 * The most specific comes first. An answer with no illegal order gets a name only for seeing just
 * one side of a race. */
void find_misconceptions(const Rubric *rubric, const Score *score, GPtrArray *found);

/* Whether these are a wrong rule's outcomes, and answering by it loses points and has it named. */
bool belief_costs_points(const Rubric *rubric, const Outcomes *outcomes);

/* The what-ifs of one kind that have the order. The caller unrefs the array. */
GPtrArray *what_ifs_with(const Rubric *rubric, WhatIfKind kind, char *const *lines);
