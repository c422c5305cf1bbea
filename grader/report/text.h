/* Wording that the formats share. */
#pragma once

#include "base/layout.h"
#include "base/terminal.h"
#include "report/report.h"

/* `score` as a whole percentage, which is 0 or 100 only if it is exactly that. */
int score_percent(double score, double max_score);

const char *verdict_colour(const Report *report, const Palette *palette, Verdict verdict);

/* The legal order that is nearest to a mistaken one; NULL if none is, or below FEEDBACK_FULL. */
char **nearest_order(const Grade *grade);

/* Whether answer_text says more than the verdict does, where room is short. */
bool answer_needs_words(const Report *report, const Answer *answer);

/* The caller frees the result of each. */

/* "id", or "Name (id)". */
char *student_label(const Identity *who);
/* A name for a file about `who`, without an extension: the id if that is safe on every system, and
 * otherwise something like it that no other student has. */
char *student_file_name(const Identity *who);
/* "1.5/2", or "" if the report has no scores. */
char *score_fraction(const Report *report, double score, double max_score);
/* "1.5/2 (75%)", or how many of the answers could be read if the report has no scores. */
char *student_outcome(const Report *report, const Student *student);
/* Orders in the form of Grade.read_as, on one line: "a, b  or  b, a". */
char *orders_text(const GPtrArray *orders);
/* All that there is to tell a student about one answer, a paragraph to a line. */
char *answer_text(const Report *report, const Answer *answer);
/* "source: reason". */
char *stray_text(const Stray *stray);
