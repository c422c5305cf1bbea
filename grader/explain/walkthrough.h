/* One run as a tutor would tell it: which callbacks to show, and what was left waiting after each.
 * `explain` and the HTML stepper are two views of this. */
#pragma once

#include "explain/explain.h"

enum { MAX_LISTED_TASKS = 5, NO_FOCUS = -1 };

typedef struct {
    int count;
    int first[MAX_LISTED_TASKS]; // indexes into the trace's tasks; the next to run comes first
} TaskList;

/* One step that is shown. Owns `why`, and borrows from the trace. */
typedef struct {
    int index; // of `step` in the trace
    const TraceStep *step;
    const TraceTask *task;
    Explanation *why; // it comes now
    int number;       // from 1, counting the steps that are left out
    int folded_steps; // left out just before this one,
    int folded_lines; // and how many lines they print
    TaskList cleared;
    TaskList waiting[QUEUES]; // when the callback has returned
} Frame;

/* Owns its frames, and borrows the rest. */
typedef struct {
    const Key *key;
    const Order *order;
    GArray *frames; // of Frame; never empty
    int focus_line; // an index into order->lines, or their number for the ending; or NO_FOCUS
    int focus;      // the frame that prints it, or their number if none does; or NO_FOCUS
} Walkthrough;

/* `order` must have a trace. `focus` counts lines as an answer does, without the blank ones. In a
 * run of over `max_frames` steps, silent stretches are folded, and then the middle, except around
 * the focus. */
Walkthrough *walkthrough_new(const Key *key, const Order *order, int max_frames, int focus);
void walkthrough_free(Walkthrough *walkthrough);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walkthrough, walkthrough_free)

static inline const Frame *walkthrough_frame(const Walkthrough *walkthrough, guint index) {
    return &g_array_index(walkthrough->frames, Frame, index);
}

/* The part of a long list that is shown. */
typedef struct {
    int start, length;
} Window;

/* At most `limit` out of `count` items: those around `focus`, unless that is past the end. */
Window window_around(int count, int limit, int focus);
/* At most `limit` of the lines that a frame prints, as indexes into the order's. */
Window printed_window(const Walkthrough *walkthrough, const Frame *frame, int limit);
