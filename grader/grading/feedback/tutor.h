/* What the parts of the feedback share. Every text that they return is the pool's.
 *
 *   feedback.c   puts the paragraphs together
 *   mistake.c    what is wrong with an illegal order
 *   too_soon.c   the commonest mistake: a line before its time
 *   ending.c     how the program ends, and what it leaves undone
 *   missed.c     a required order that was not given
 *   cause.c      why one line comes before another: down to two callbacks that wait together
 *   queues.c     the rules for those two if one is a tick or a job
 *   phases.c     and if both are the loop's
 *   eager.c      a note on code that only looks scheduled
 *   story.c      reads a trace, and names its callbacks */
#pragma once

#include "base/phrases.h"
#include "grading/score.h"

typedef struct {
    const Rubric *rubric;
    Phrases *pool;
    bool may_reveal; // whether it may quote a line that the student did not write there
} Tutor;

/* Sentences on the first mistake in an illegal order. */
const char *explain_mistake(const Tutor *tutor, char *const *lines);
/* Sentences on the required orders that the answer lacks. There is at least one. */
const char *explain_missed(const Tutor *tutor, const Score *score);

/* A sentence on how the legal order ends, for a student who thinks that it ends otherwise. */
const char *explain_ending(const Tutor *tutor, const Legal *legal);
/* Why the run never comes to print a text of the source, as a clause; NULL if it does not tell. */
const char *explain_unprinted(const Tutor *tutor, const Legal *legal, const char *line);

/* Why the legal order has its line `early` before its line `late`, as a clause or more; NULL if
 * its trace shows no rule for it. The student has the first `agreed` lines right. */
const char *explain_precedence(const Tutor *tutor, const Legal *legal, guint agreed, guint early,
                               guint late);

/* The callback that prints a line of a legal order; NULL if its trace does not tell. */
const char *name_printer(const Tutor *tutor, const Legal *legal, guint index);
