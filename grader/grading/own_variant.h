/* Which variant of an exercise an answer is to. That is known, or the mark is withheld. */
#pragma once

#include "grading/quiz.h"
#include "intake/submission.h"

/* Of Hand: those that `submission` may have been dealt. The caller unrefs it. */
GPtrArray *hands_of(const Quiz *quiz, const Submission *submission);

/* The question that the student was asked: `exercise`, or one of its variants, which then has a
 * key. If there is none, *doubt is why, in words for the student too; the caller frees it. */
const Question *own_variant(const Quiz *quiz, const Question *exercise,
                            const Submission *submission, const GPtrArray *hands, char **doubt);
