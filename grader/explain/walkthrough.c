#include "explain/walkthrough.h"

#include "key/lines.h"

#include <string.h>

enum {
    MAX_SILENT_STRETCH = 12, // shorter ones are the point of many a puzzle about promises
    KEPT_OF_STRETCH = 4,
    AROUND_FOCUS = 2,
};

static gint64 due_ms(const TraceTask *task) {
    return task->kind == TASK_TIMER ? task_due_ms(task) : 0;
}

/* Timers are listed by when they are due, and all else in the order of arrival. */
static void list_task(TaskList *list, const Trace *trace, int index) {
    int at = MIN(list->count, MAX_LISTED_TASKS);
    list->count++;
    gint64 due = due_ms(trace_task(trace, index));
    for (; at > 0 && due_ms(trace_task(trace, list->first[at - 1])) > due; at--) {
        if (at < MAX_LISTED_TASKS) {
            list->first[at] = list->first[at - 1];
        }
    }
    if (at < MAX_LISTED_TASKS) {
        list->first[at] = index;
    }
}

static void list_tasks(Frame *frame, const Trace *trace, int step) {
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, i);
        bool is_mail = task_crosses_threads(trace, task);
        if (!is_mail && task->thread != frame->step->thread) {
            continue;
        }
        if (queue_of(task->kind) < QUEUES && task_waits_after(task, step)) {
            list_task(&frame->waiting[is_mail ? QUEUE_MAIL : queue_after(trace, task, step)], trace,
                      i);
        } else if (task->left_in == step && task->ran_in != step && !task->left_unseen) {
            list_task(&frame->cleared, trace, i);
        }
    }
}

static bool is_silent(const Trace *trace, int index) {
    const TraceStep *step = trace_step(trace, index);
    return step->line_count == 0 && !step->threw;
}

/* A trace has the exit events even of a program that does not listen to them. */
static bool is_idle_event(const Trace *trace, int index) {
    TaskKind kind = trace_task(trace, trace_step(trace, index)->task)->kind;
    bool is_idle =
        index > 0 && (kind == TASK_BEFORE_EXIT || kind == TASK_EXIT) && is_silent(trace, index);
    for (int i = 0; is_idle && i < (int)trace->tasks->len; i++) {
        is_idle = trace_task(trace, i)->queued_in != index;
    }
    return is_idle;
}

/* The indexes of the steps; with `fold`, less the middle of each long silent stretch. */
static GArray *eventful_steps(const Trace *trace, bool fold) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(int));
    int count = (int)trace->steps->len;
    for (int start = 0, end = 0; start < count; start = end) {
        do {
            end++;
        } while (end < count && is_silent(trace, end));
        bool is_long = fold && end - start > MAX_SILENT_STRETCH;
        for (int step = start; step < end; step++) {
            bool is_kept = !is_long || step - start <= KEPT_OF_STRETCH || step == end - 1;
            if (is_kept && !is_idle_event(trace, step)) {
                g_array_append_val(steps, step);
            }
        }
    }
    return steps;
}

/* The index in order->lines of an answer's line `index`; their number if that is past the last. */
static int printed_line_index(const Order *order, int index) {
    g_autoptr(GPtrArray) answer = g_ptr_array_new_with_free_func(g_free);
    int at = 0;
    for (; order->lines[at]; at++) {
        lines_append(answer, order->lines[at], strlen(order->lines[at]), G_MAXUINT);
        if ((int)answer->len > index) {
            break;
        }
    }
    return at;
}

/* The position in `steps` of the one that prints `line`; their number if none does. */
static int find_printer(const Trace *trace, const GArray *steps, int line) {
    guint at = 0;
    for (; at < steps->len; at++) {
        const TraceStep *step = trace_step(trace, g_array_index(steps, int, at));
        if (line < step->first_line + step->line_count) {
            break;
        }
    }
    return (int)at;
}

/* An excerpt keeps the beginning, the end, and what is around the focus. */
static bool excerpt_has(int index, int count, int limit, int focus) {
    return count <= limit || index < limit / 2 || index >= count - limit / 4 ||
           (focus != NO_FOCUS && ABS(index - focus) <= AROUND_FOCUS);
}

static void frame_clear(void *frame) {
    g_array_unref(((Frame *)frame)->why);
}

static void add_frame(GArray *frames, const Story *story, int index) {
    const Trace *trace = story->trace;
    Frame frame = {.index = index, .step = trace_step(trace, index), .number = 1};
    frame.task = trace_task(trace, frame.step->task);
    if (frames->len > 0) {
        const Frame *last = &g_array_index(frames, Frame, frames->len - 1);
        frame.folded_steps = frame.step->skipped;
        for (int i = last->index + 1; i < index; i++) {
            frame.folded_steps += !is_idle_event(trace, i) + trace_step(trace, i)->skipped;
            frame.folded_lines += trace_step(trace, i)->line_count;
        }
        frame.number = last->number + frame.folded_steps + 1;
    }
    frame.why = explanation_new();
    explain_step(story, index, frame.why);
    list_tasks(&frame, trace, index);
    g_array_append_val(frames, frame);
}

Walkthrough *walkthrough_new(const Key *key, const Order *order, int max_frames, int focus) {
    const Trace *trace = order->trace;
    g_autoptr(GArray) steps = eventful_steps(trace, (int)trace->steps->len > max_frames);
    int count = (int)steps->len;
    int line = focus == NO_FOCUS ? NO_FOCUS : printed_line_index(order, focus);
    int printer = focus == NO_FOCUS ? NO_FOCUS : find_printer(trace, steps, line);

    GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    g_array_set_clear_func(frames, frame_clear);
    int before_printer = 0;
    for (int i = 0; i < count; i++) {
        if (excerpt_has(i, count, max_frames, printer)) {
            add_frame(frames, &(Story){key, trace}, g_array_index(steps, int, i));
            before_printer += i < printer;
        }
    }
    Walkthrough *walkthrough = g_new(Walkthrough, 1);
    *walkthrough =
        (Walkthrough){key, order, frames, line, focus == NO_FOCUS ? NO_FOCUS : before_printer};
    return walkthrough;
}

void walkthrough_free(Walkthrough *walkthrough) {
    g_array_unref(walkthrough->frames);
    g_free(walkthrough);
}

Window window_around(int count, int limit, int focus) {
    int start = focus > count ? 0 : CLAMP(focus - limit / 2, 0, MAX(0, count - limit));
    return (Window){start, MIN(count, limit)};
}

Window printed_window(const Walkthrough *walkthrough, const Frame *frame, int limit) {
    const TraceStep *step = frame->step;
    Window window =
        window_around(step->line_count, limit, walkthrough->focus_line - step->first_line);
    return (Window){step->first_line + window.start, window.length};
}
