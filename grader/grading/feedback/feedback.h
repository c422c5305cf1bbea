/* The words that go with a score. */
#pragma once

#include "base/translate.h"
#include "grading/grade.h"
#include "grading/score.h"

#define FEEDBACK_VOID _("This exercise was withdrawn, and everyone gets its points.")

/* What there is to say of an answer's orders. It borrows from them and from the rubric. The caller
 * unrefs it. */
Explanation *explain_score(const Rubric *rubric, const Score *score,
                           const GPtrArray *misconceptions, FeedbackLevel level);

/* The text of Grade.feedback for an answer that could be read. The caller frees it. */
char *write_feedback(const Rubric *rubric, const Score *score, const GPtrArray *misconceptions,
                     FeedbackLevel level);
