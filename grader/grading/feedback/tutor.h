/* What the parts of the feedback share. They find what is wrong with an answer, and leave it to the
 * explainer (explain/explain.h) to say why Node does otherwise.
 *
 *   feedback.c   puts the paragraphs together
 *   mistake.c    what is wrong with an illegal order
 *   too_soon.c   the commonest mistake: a line before its time
 *   missed.c     a required order that was not given */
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

/* States the first mistake in an illegal order. */
void explain_mistake(const Tutor *tutor, char *const *lines);
/* States what the answer lacks of the required orders. There is at least one. */
void explain_missed(const Tutor *tutor, const Score *score);
