/* Why a callback runs when it does, in the words of the general rule. */
#include "explain/story.h"

/* The first tick that was queued before this step and still waits after it, or NULL. */
static const TraceTask *overtaken_tick(const Trace *trace, int step) {
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        const TraceTask *task = trace_task(trace, i);
        if (task->kind == TASK_TICK && task->thread == trace_step(trace, step)->thread &&
            task->queued_in < step && task_waits_after(task, step)) {
            return task;
        }
    }
    return NULL;
}

static bool follows_timer_or_immediate(const Story *story, int step) {
    int last = step_before_on_thread(story, step);
    bool is_told = last != NO_STEP && trace_step(story->trace, step)->skipped == 0;
    TaskKind before = is_told ? task_of_step(story, last)->kind : TASK_KINDS;
    return before == TASK_TIMER || before == TASK_IMMEDIATE;
}

/* The rule for its kind of callback, unless this is one of the cases that surprise. */
static Sentence rule_of_step(const Story *story, int step) {
    const TraceTask *task = task_of_step(story, step);
    if (is_microtask(task->kind)) {
        return follows_timer_or_immediate(story, step)
                   ? RULE_DRAIN_AFTER_EACH
                   : rule_of_drain(story, task, overtaken_tick(story->trace, step));
    }
    if (task->thread > 0 && (task->kind == TASK_MAIN || task->kind == TASK_EXIT)) {
        return task->kind == TASK_MAIN ? RULE_WORKER_SCRIPT : RULE_WORKER_ENDS;
    }
    const TraceTask *parent = task->queued_unseen ? NULL : task_parent(story, task);
    bool is_set_by_io = task->kind == TASK_IMMEDIATE && parent &&
                        (parent->kind == TASK_IO || parent->kind == TASK_SOCKET);
    return is_set_by_io ? RULE_CHECK_AFTER_IO : rule_of_kind(task->kind);
}

void explain_step(const Story *story, int step, Explanation *why) {
    const TraceTask *task = task_of_step(story, step);
    state(why, rule_of_step(story, step));
    if (task->kind == TASK_TIMER && task->delay_ms == 1) {
        state(why, RULE_SHORTEST_DELAY);
    } else if (task->kind == TASK_TIMER && task->queued_ms > 0) {
        state(why, RULE_DUE_AT, a_number(task->queued_ms), a_number(task_due_ms(task)));
    } else if (task->kind == TASK_IO && task->trips > 1) {
        state(why, RULE_TRIPS, a_number(task->trips));
    }
    note_pool(story, task, why);
}
