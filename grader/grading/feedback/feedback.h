/* The words that go with a score. */
#pragma once

#include "grading/grade.h"
#include "grading/score.h"

#define FEEDBACK_VOID "This exercise was withdrawn, and everyone gets its points."

/* The text of Grade.feedback for an answer that could be read. The caller frees it. */
char *write_feedback(const Rubric *rubric, const Score *score, const GPtrArray *misconceptions,
                     FeedbackLevel level);
