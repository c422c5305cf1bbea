/* One run as a tutor would tell it: which callbacks to show, and what was left waiting after each.
 * `explain` and the HTML stepper are two views of this. */
#pragma once

#include "grading/grade.h"

/* In the order in which the loop serves them. */
typedef enum {
    QUEUE_TICKS,
    QUEUE_JOBS,
    QUEUE_TIMERS,
    QUEUE_IO,
    QUEUE_IMMEDIATES,
    QUEUE_CLOSE,
    QUEUES
} Queue;

enum { MAX_LISTED_TASKS = 5, NO_FOCUS = -1 };

typedef struct {
    int count;
    int first[MAX_LISTED_TASKS]; // indexes into the trace's tasks; the next to run comes first
} TaskList;

/* One step that is shown. Borrows from the trace. */
typedef struct {
    int index; // of `step` in the trace
    const TraceStep *step;
    const TraceTask *task;
    int number;       // from 1, counting the steps that are left out
    int folded_steps; // left out just before this one,
    int folded_lines; // and how many lines they print
    TaskList cleared;
    TaskList waiting[QUEUES]; // when the callback has returned
} Moment;

/* Owns its moments, and borrows the rest. */
typedef struct {
    const Key *key;
    const Order *order;
    GArray *moments; // of Moment; never empty
    int focus_line;  // an index into order->lines, or their number for the ending; or NO_FOCUS
    int focus;       // the moment that prints it, or their number if none does; or NO_FOCUS
} Walkthrough;

/* `order` must have a trace. `focus` counts lines as an answer does, without the blank ones. In a
 * run of over `max_moments` steps, silent stretches are folded, and then the middle, except around
 * the focus. */
Walkthrough *walkthrough_new(const Key *key, const Order *order, int max_moments, int focus);
void walkthrough_free(Walkthrough *walkthrough);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walkthrough, walkthrough_free)

static inline const Moment *walkthrough_moment(const Walkthrough *walkthrough, guint index) {
    return &g_array_index(walkthrough->moments, Moment, index);
}

/* The run that an answer has most to learn from. */
typedef struct {
    int order; // an index into key->orders
    int focus; // the line at which the answer parts from it, or NO_FOCUS
} Lesson;

/* The run nearest to a wrong order; else one that the answer missed; else one that it has; else
 * the first. `grade` may be NULL. */
Lesson choose_lesson(const Grade *grade);

/* The part of a long list that is shown. */
typedef struct {
    int start, length;
} Window;

/* At most `limit` of the lines that a moment prints, as indexes into the order's. */
Window printed_window(const Walkthrough *walkthrough, const Moment *moment, int limit);
/* The rows to show of an answer's order beside the nearest legal one. */
Window comparison_window(char **predicted, const Comparison *comparison, int limit);
