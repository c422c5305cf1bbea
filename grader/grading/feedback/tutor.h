/* What the parts of the feedback share. They find what is wrong with an answer, and leave it to the
 * explainer (explain/explain.h) to say why Node does otherwise.
 *
 *   feedback.c   puts the paragraphs together
 *   mistake.c    what is wrong with an illegal order
 *   too_soon.c   the commonest mistake: a line before its time
 *   missed.c     a required order that was not given
 *   ahead.c      every mistake, before any answer is given */
#pragma once

#include "grading/score.h"

typedef struct {
    const Rubric *rubric;
    bool may_reveal;  // whether it may quote a line that the student did not write there
    Explanation *why; // what has been said so far
} Tutor;

static inline Story story_of(const Tutor *tutor, const Legal *legal) {
    return (Story){tutor->rubric->key, legal->trace};
}

/* All that the tutor asks about an order past its first wrong line. With so few questions, what it
 * will say to any answer can be worked out ahead. */
typedef struct Rest {
    bool (*goes_on)(struct Rest *rest);
    /* Whether the order has that copy of a line of `legal`, which comes after the agreed start. */
    bool (*has)(struct Rest *rest, const Legal *legal, guint index);
    const Legal *(*nearest)(struct Rest *rest, const GPtrArray *orders);
} Rest;

/* States the first mistake in an illegal order. */
void explain_mistake(const Tutor *tutor, char *const *lines);
/* Likewise, for an order of which nothing is known after its first wrong line but by `rest`. */
void explain_mistake_with(const Tutor *tutor, char *const *lines, Rest *rest);
/* States on which other versions of Node, or after what stall, an illegal order is possible. */
void explain_circumstances(const Tutor *tutor, char *const *lines);
/* States what the answer lacks of the required orders. There is at least one. */
void explain_missed(const Tutor *tutor, const Score *score);
/* Its two halves: how many were found, and the race between one that was and one that was not. */
void explain_missed_count(const Tutor *tutor, guint found);
void explain_missed_race(const Tutor *tutor, const Legal *given, const Legal *missed);
