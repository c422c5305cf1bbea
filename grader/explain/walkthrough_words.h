/* The words of a walkthrough, which all its views use, in the chosen locale. Printed lines are in
 * `backticks`. The caller frees each text; those for a remark are NULL if there is none. */
#pragma once

#include "explain/walkthrough.h"

/* "Turn 2, check phase" */
char *describe_place(const TraceStep *step);
bool is_same_place(const TraceStep *left, const TraceStep *right);
/* "setTimeout (10 ms), line 3" */
char *describe_task(const TraceTask *task);
/* The tasks, as in "line 3 (10 ms) `late`", and then "4 more" if need be. For g_strfreev. */
char **describe_tasks(const Order *order, const TaskList *list);
char *describe_ending(const Walkthrough *walkthrough);

/* Remarks. */

/* "98 steps left out, printing nothing" */
char *describe_fold(const Frame *frame);
/* While the output can still go several ways: what let this callback come now, and what other
 * runs print in its place. */
char *describe_race(const Walkthrough *walkthrough, const Frame *frame);
