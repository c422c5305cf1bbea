/* The words of a walkthrough, which both its views use. Printed lines are in `backticks`. The
 * caller frees each text that is not const; those for a remark are NULL if there is none. */
#pragma once

#include "report/walkthrough.h"

const char *queue_name(Queue queue);

/* "Turn 2, check phase" */
char *describe_place(const TraceStep *step);
/* "setTimeout (10 ms), line 3" */
char *describe_task(const TraceTask *task);
/* The tasks, as in "line 3 (10 ms) `late`", and then "4 more" if need be. For g_strfreev. */
char **describe_tasks(const Order *order, const TaskList *list);
/* Why the callback of the index-th moment runs then. */
char *describe_rule(const Walkthrough *walkthrough, guint index);
char *describe_ending(const Walkthrough *walkthrough);

/* Remarks. */

/* "98 steps left out, printing nothing" */
char *describe_fold(const Moment *moment);
/* While the output can still go several ways: what let this callback come now, and what other
 * runs print in its place. */
char *describe_race(const Walkthrough *walkthrough, const Moment *moment);
/* How the order that a grade discusses parts from the run. The walkthrough's focus must be that
 * comparison's `first_differs`. */
char *describe_departure(const Grade *grade);
