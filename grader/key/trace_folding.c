#include "key/trace_folding.h"

#include "key/own_tasks.h"

enum { SHORT_TRACE = 120, MAX_STEPS = 2000, KEPT_AFTER_PRINT = 6, KEPT_BEFORE_PRINT = 4 };

/* `order` lists the old indices of the tasks that stay. */
static void keep_tasks(Trace *trace, const GArray *order) {
    g_autofree int *new_index = g_new0(int, trace->tasks->len + 1);
    GArray *tasks = g_array_sized_new(FALSE, FALSE, sizeof(TraceTask), order->len);
    for (guint i = 0; i < order->len; i++) {
        int old = g_array_index(order, int, i);
        new_index[old] = (int)i;
        g_array_append_vals(tasks, trace_task(trace, old), 1);
    }
    g_array_unref(trace->tasks);
    trace->tasks = tasks;
    for (int i = 0; i < (int)trace->steps->len; i++) {
        trace_step(trace, i)->task = new_index[trace_step(trace, i)->task];
    }
}

static int compare_ranks(const void *left, const void *right, void *data) {
    const int *ranks = data;
    return ranks[*(const int *)left] - ranks[*(const int *)right];
}

void trace_sort_tasks(Trace *trace, const int *ranks) {
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_ranks, (void *)ranks);
    keep_tasks(trace, order);
}

static bool is_notable(const TraceStep *step) {
    return step->line_count > 0 || step->threw;
}

static bool is_plumbing(const Trace *trace, const TraceTask *task) {
    if (task->line > 0 || task->ran_in == NO_STEP) {
        bool is_own = task->line == 0 || (task->ran_in == NO_STEP && is_own_task(task));
        return (is_own && task->kind == TASK_TIMER) ||
               (task->ran_in == NO_STEP && task->kind == TASK_WORKER);
    }
    return task->kind == TASK_TICK && !is_notable(trace_step(trace, task->ran_in));
}

/* The steps that queue or clear something which the trace has to show. */
static bool *steps_with_effects(const Trace *trace) {
    bool *has_effects = g_new0(bool, trace->steps->len + 1);
    for (int i = (int)trace->tasks->len - 1; i >= 0; i--) {
        const TraceTask *task = trace_task(trace, i);
        bool is_needed =
            !is_plumbing(trace, task) || (task->ran_in != NO_STEP && has_effects[task->ran_in]);
        if (is_needed && task->queued_in != NO_STEP) {
            has_effects[task->queued_in] = true;
        }
        if (is_needed && task->ran_in == NO_STEP && task->left_in != NO_STEP) {
            has_effects[task->left_in] = true;
        }
    }
    return has_effects;
}

void trace_hide_plumbing(Trace *trace) {
    g_autofree bool *has_effects = steps_with_effects(trace);
    g_autofree bool *is_hidden = g_new0(bool, trace->tasks->len + 1);
    g_autofree int *new_index = g_new(int, trace->steps->len + 1);
    int count = 0;
    for (int i = 0; i < (int)trace->steps->len; i++) {
        TraceStep step = *trace_step(trace, i);
        const TraceTask *task = trace_task(trace, step.task);
        bool follows_parent = task->queued_in != NO_STEP && new_index[task->queued_in] == count - 1;
        is_hidden[step.task] = task->kind == TASK_TICK && task->line == 0 && !is_notable(&step) &&
                               (!has_effects[i] || follows_parent);
        if (!is_hidden[step.task]) {
            *trace_step(trace, count++) = step;
        } else if (has_effects[i] && is_own_tick(task) && !is_own_task(task)) {
            TraceTask *parent = trace_task(trace, trace_step(trace, count - 1)->task);
            parent->call = is_own_tick(parent) && is_own_task(parent) ? task->call : parent->call;
        }
        new_index[i] = count - 1;
    }
    g_array_set_size(trace->steps, (guint)count);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        TraceTask *task = trace_task(trace, i);
        if (is_hidden[i] || (task->ran_in == NO_STEP && is_plumbing(trace, task))) {
            continue;
        }
        if (task->kind == TASK_TIMER && is_own_task(task)) {
            task->call = g_intern_static_string("setTimeout");
        }
        int *steps[] = {&task->queued_in, &task->ran_in, &task->left_in};
        for (size_t each = 0; each < G_N_ELEMENTS(steps); each++) {
            *steps[each] = *steps[each] == NO_STEP ? NO_STEP : new_index[*steps[each]];
        }
        g_array_append_val(order, i);
    }
    keep_tasks(trace, order);
}

/* Steps near a notable one stay, and so do those that led to one. */
static bool *steps_to_keep(const Trace *trace, bool keeps_io) {
    int count = (int)trace->steps->len;
    bool *kept = g_new0(bool, (size_t)count);
    for (int i = 0; i < count; i++) {
        const TraceStep *step = trace_step(trace, i);
        kept[i] |= keeps_io &&
                   (step->race.kind != NO_RACE || trace_task(trace, step->task)->kind == TASK_IO);
        if (i == 0 || is_notable(step) || (i == count - 1 && !trace->truncated)) {
            for (int near = MAX(0, i - KEPT_BEFORE_PRINT);
                 near <= MIN(count - 1, i + KEPT_AFTER_PRINT); near++) {
                kept[near] = true;
            }
            kept[MAX(0, trace_task(trace, step->task)->queued_in)] = true;
        }
    }
    return kept;
}

/* Returns the new index of each step, or of the last one before it that stays. */
static int *keep_steps(Trace *trace, bool *kept) {
    int *new_index = g_new(int, trace->steps->len);
    int count = 0;
    int skipped = 0;
    int lines = 0;
    for (int i = 0; i < (int)trace->steps->len; i++) {
        kept[i] = kept[i] && count < MAX_STEPS;
        if (kept[i]) {
            TraceStep *step = trace_step(trace, count++);
            *step = *trace_step(trace, i);
            step->skipped = skipped;
            lines += step->line_count;
        }
        skipped = kept[i] ? 0 : skipped + 1;
        new_index[i] = count - 1;
    }
    trace->truncated |= skipped > 0;
    g_array_set_size(trace->steps, (guint)count);
    g_array_set_size(trace->print_lines, (guint)lines);
    return new_index;
}

void trace_fold(Trace *trace, bool keeps_io) {
    if (trace->steps->len <= SHORT_TRACE) {
        return;
    }
    g_autofree bool *kept = steps_to_keep(trace, keeps_io);
    g_autofree int *new_index = keep_steps(trace, kept);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        TraceTask *task = trace_task(trace, i);
        bool is_seen_queued = task->queued_in != NO_STEP && kept[task->queued_in];
        bool is_seen_leaving = task->left_in != NO_STEP && kept[task->left_in];
        if (!is_seen_queued && !is_seen_leaving) {
            continue;
        }
        task->queued_unseen = task->queued_in != NO_STEP && !is_seen_queued;
        task->queued_in = task->queued_in == NO_STEP ? NO_STEP : new_index[task->queued_in];
        if (is_seen_leaving) {
            task->left_in = new_index[task->left_in];
            task->ran_in = task->ran_in == NO_STEP ? NO_STEP : task->left_in;
        } else if (task->left_in != NO_STEP) { // it waits until the gap in which it left
            int after_gap = new_index[task->left_in] + 1;
            task->left_in = after_gap < (int)trace->steps->len ? after_gap : NO_STEP;
            task->ran_in = NO_STEP;
            task->left_unseen = true;
        }
        g_array_append_val(order, i);
    }
    keep_tasks(trace, order);
}
