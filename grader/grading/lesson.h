/* What to show a student beside the feedback: a run, and the place in it to look at. */
#pragma once

#include "explain/walkthrough.h"
#include "grading/grade.h"

/* The run that an answer has most to learn from. */
typedef struct {
    int order;      // an index into key->orders
    int focus;      // the line at which the answer parts from it, or NO_FOCUS
    bool is_missed; // the answer has no wrong order, but lacks this one
} Lesson;

/* The run nearest to a wrong order; else one that the answer missed; else one that it has; else
 * the first. `grade` may be NULL. */
Lesson choose_lesson(const Grade *grade);

/* How the answer parts from its lesson's run; NULL if that has no focus. The caller frees it. */
char *describe_departure(const Grade *grade);

/* The rows to show of an answer's order beside the nearest legal one. */
Window comparison_window(char **predicted, const Comparison *comparison, int limit);
