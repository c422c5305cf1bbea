/* What to offer a student who picks an answer instead of writing it: orders, or lines to put in
 * order. Nothing in what is offered, or in its sequence, tells the right from the wrong. */
#pragma once

#include "grading/rubric.h"

struct Choice {
    char **lines; // owned; in the form of Grade.read_as
    bool is_legal;
    const char *misconception; // the id of one that yields this impossible order; or NULL
    const char *label;         // under `ask: which`, one character; else NULL
};

/* Each returns an array of Choice, which the caller unrefs. */

/* Every legal order, and then up to `most_mistakes` impossible ones that misconceptions yield, of
 * at most `most_lines` lines. */
GArray *choices_known(const Rubric *rubric, guint most_mistakes, guint most_lines);

/* For `ask: all`: the required orders, shuffled among at least as many impossible ones if the
 * program's lines allow. Those are the misconceptions', and then near misses. An order that a mere
 * stall or another version of Node would give is never offered. */
GArray *choices_to_tick(const Rubric *rubric, guint most_lines);

/* For `ask: which`: two to four legal orders, the rarest first, shuffled among impossible ones.
 * They depend on nothing but the orders of the key and of its what-ifs, and how those come about.
 */
GArray *choices_picked(const Rubric *rubric);
/* The same from Settings.choices. Fails if one is there twice, or is a legal one misspelt. */
GArray *choices_given(const Rubric *rubric, const GPtrArray *orders, GError **error);
/* As Settings.choices are written. The caller owns the result. */
cJSON *choices_to_json(const GArray *choices);

/* The distinct lines of `choices`, and those that the source could print but no run does, shuffled.
 * Endings are left out. For g_strfreev. */
char **choices_lines(const Rubric *rubric, const GArray *choices);
