/* Grades equal answers once. However many differ, it keeps to a fixed amount of memory. */
#pragma once

#include "grading/student.h"
#include "intake/submission.h"

/* Owns its fields. */
typedef struct {
    Grade *grade;
    char *json; // see Answer
} Graded;

typedef struct GradeMemo GradeMemo;

/* Which suggestions stand as grades, with no person looking at each. */
typedef enum { ACCEPT_NONE, ACCEPT_FULL, ACCEPT_ALL } Acceptance;

GradeMemo *grade_memo_new(FeedbackLevel level, Acceptance acceptance);
void grade_memo_free(GradeMemo *memo);

/* The result is the memo's, and lasts until grade_memo_trim. */
Graded *grade_memo_get(GradeMemo *memo, const Question *question, const Identity *who,
                       const Response *response);
/* If the memo has outgrown its memory, forgets the answers that have not come again. */
void grade_memo_trim(GradeMemo *memo);
