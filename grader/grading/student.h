/* One student's results. Everything is borrowed, and lasts until the next student is marked. */
#pragma once

#include "grading/grade.h"
#include "grading/quiz.h"
#include "intake/overrides.h"

/* Show `verdict`, `score` and `max_score` from here, never from the Grade: these take account of
 * an override, and at FEEDBACK_FORMAT they say nothing of rightness. There, every answer that could
 * be read is VERDICT_READABLE, every score is 0, and there are no overrides
 * or suggestions. */
typedef struct {
    const Question *question; // the student's own variant, if there are any and it is known
    const Response *response; // what was handed in, and where
    const Grade *grade;       // shared by equal answers
    const Override *override; // or NULL
    const Grade *suggestion;  // the grade's, while it waits for a person; else NULL
    Verdict verdict;
    bool is_withheld; // it is unreadable, as its variant is not known or cannot be marked
    double score, max_score;
    char **json; // a slot, shared like `grade`, where the JSON format keeps its rendering of it
} Answer;

#define VERDICT_READABLE VERDICT_CORRECT

/* A misconception, and how many of a student's answers it explains. */
typedef struct {
    const WhatIf *what_if; // its id, belief and correction
    int answers;
} Belief;

typedef struct {
    const Identity *who;
    const GPtrArray *notes; // of char *: how the work was found
    const Answer *answers;  // one for each of the quiz's questions
    guint answer_count;
    double score, max_score;
    bool under_minimum;     // of --min-score; true to the real score at every level
    const GArray *beliefs;  // of Belief: the one that explains most comes first
    int verdicts[VERDICTS]; // how many answers have each
    bool has_override;
} Student;
