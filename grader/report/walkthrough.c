#include "report/walkthrough.h"

#include "key/lines.h"

#include <string.h>

enum {
    MAX_SILENT_STRETCH = 12, // shorter ones are the point of many a puzzle about promises
    KEPT_OF_STRETCH = 4,
    AROUND_FOCUS = 2,
};

static Queue queue_of(TaskKind kind) {
    switch (kind) {
    case TASK_TICK:
        return QUEUE_TICKS;
    case TASK_JOB:
        return QUEUE_JOBS;
    case TASK_TIMER:
        return QUEUE_TIMERS;
    case TASK_IO:
    case TASK_MESSAGE:
        return QUEUE_IO;
    case TASK_IMMEDIATE:
        return QUEUE_IMMEDIATES;
    case TASK_CLOSE:
        return QUEUE_CLOSE;
    default:
        return QUEUES;
    }
}

static bool waits_after(const TraceTask *task, int step) {
    return task->queued_in <= step && (task->left_in == NO_STEP || task->left_in > step);
}

static gint64 due_ms(const TraceTask *task) {
    return task->kind == TASK_TIMER ? (gint64)task->queued_ms + task->delay_ms : 0;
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

static void list_tasks(Moment *moment, const Trace *trace, int step) {
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, i);
        Queue queue = queue_of(task->kind);
        if (queue < QUEUES && waits_after(task, step)) {
            list_task(&moment->waiting[queue], trace, i);
        } else if (task->left_in == step && task->ran_in != step) {
            list_task(&moment->cleared, trace, i);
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

static void add_moment(GArray *moments, const Trace *trace, int index) {
    Moment moment = {.index = index, .step = trace_step(trace, index), .number = 1};
    moment.task = trace_task(trace, moment.step->task);
    if (moments->len > 0) {
        const Moment *last = &g_array_index(moments, Moment, moments->len - 1);
        moment.folded_steps = moment.step->skipped;
        for (int i = last->index + 1; i < index; i++) {
            moment.folded_steps += !is_idle_event(trace, i) + trace_step(trace, i)->skipped;
            moment.folded_lines += trace_step(trace, i)->line_count;
        }
        moment.number = last->number + moment.folded_steps + 1;
    }
    list_tasks(&moment, trace, index);
    g_array_append_val(moments, moment);
}

Walkthrough *walkthrough_new(const Key *key, const Order *order, int max_moments, int focus) {
    const Trace *trace = order->trace;
    g_autoptr(GArray) steps = eventful_steps(trace, (int)trace->steps->len > max_moments);
    int count = (int)steps->len;
    int line = focus == NO_FOCUS ? NO_FOCUS : printed_line_index(order, focus);
    int printer = focus == NO_FOCUS ? NO_FOCUS : find_printer(trace, steps, line);

    GArray *moments = g_array_new(FALSE, FALSE, sizeof(Moment));
    int before_printer = 0;
    for (int i = 0; i < count; i++) {
        if (excerpt_has(i, count, max_moments, printer)) {
            add_moment(moments, trace, g_array_index(steps, int, i));
            before_printer += i < printer;
        }
    }
    Walkthrough *walkthrough = g_new(Walkthrough, 1);
    *walkthrough =
        (Walkthrough){key, order, moments, line, focus == NO_FOCUS ? NO_FOCUS : before_printer};
    return walkthrough;
}

void walkthrough_free(Walkthrough *walkthrough) {
    g_array_unref(walkthrough->moments);
    g_free(walkthrough);
}

Lesson choose_lesson(const Grade *grade) {
    const Comparison *nearest = grade ? discussed_comparison(grade) : NULL;
    if (!nearest || nearest->key_order < 0) {
        return (Lesson){0, NO_FOCUS};
    }
    if (nearest->first_wrong >= 0) {
        return (Lesson){nearest->key_order, nearest->first_differs};
    }
    return (Lesson){grade->missed->len > 0 ? grade->first_missed : nearest->key_order, NO_FOCUS};
}

/* At most `limit` out of `count` items: those around `focus`, unless that is past the end. */
static Window window_around(int count, int limit, int focus) {
    int start = focus > count ? 0 : CLAMP(focus - limit / 2, 0, MAX(0, count - limit));
    return (Window){start, MIN(count, limit)};
}

Window printed_window(const Walkthrough *walkthrough, const Moment *moment, int limit) {
    const TraceStep *step = moment->step;
    Window window =
        window_around(step->line_count, limit, walkthrough->focus_line - step->first_line);
    return (Window){step->first_line + window.start, window.length};
}

Window comparison_window(char **predicted, const Comparison *comparison, int limit) {
    guint count = MAX(g_strv_length(predicted), g_strv_length(comparison->nearest));
    return window_around((int)count, limit, comparison->first_wrong);
}
