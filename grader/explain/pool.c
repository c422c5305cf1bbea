/* The thread pool's rules: a call waits for a free thread, and a job takes time. */
#include "explain/story.h"

/* How many calls that are out after `step` finish before `task` unless they are overtaken. */
static int calls_ahead(const Trace *trace, const TraceTask *task, int step, bool jobs_only) {
    int count = 0;
    for (int i = 0; i < (int)trace->tasks->len; i++) {
        const TraceTask *other = trace_task(trace, i);
        bool is_ahead = other->trips < task->trips ? other->queued_in <= task->queued_in
                                                   : other->trips == task->trips && other < task;
        count += other->kind == TASK_IO && is_ahead && task_waits_after(other, step) &&
                 (!jobs_only || other->most_ms > 0);
    }
    return count;
}

static bool waits_for_thread(const Trace *trace, const TraceTask *task, int step) {
    return task->threads > 0 && calls_ahead(trace, task, step, true) >= task->threads;
}

Queue queue_after(const Trace *trace, const TraceTask *task, int step) {
    if (task->kind == TASK_IO && waits_for_thread(trace, task, step)) {
        return QUEUE_NO_THREAD;
    }
    return task->most_ms > 0 ? QUEUE_THREADS : queue_of(task->kind);
}

bool decide_in_pool(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    int before = winner->ran_in - 1;
    if (loser->kind != TASK_IO || loser->threads == 0) {
        return false;
    }
    if (winner->kind == TASK_IO && loser->threads == 1 &&
        calls_ahead(story->trace, loser, before, false) > 0) {
        state(why, WHY_ONE_THREAD, name_request(winner), name_request(loser));
        return loser->trips <= winner->trips ||
               state(why, WHY_TRIPS_REQUEUE, name_request(loser), a_number(loser->trips));
    }
    if (waits_for_thread(story->trace, loser, before)) {
        state(why, WHY_NO_FREE_THREAD, name_request(loser), a_number(loser->threads));
        return winner < loser || winner->kind != TASK_IO ||
               state(why, WHY_TRIPS_REQUEUE, name_request(loser), a_number(loser->trips));
    }
    int now_ms = trace_step(story->trace, winner->ran_in)->clock_ms;
    return loser->queued_ms + loser->least_ms > now_ms + story->key->lag_ms &&
           state(why, WHY_JOB_TAKES_TIME, name_request(loser), a_number(loser->least_ms),
                 contest->winner_name);
}

bool explain_wait_for_thread(const Story *story, Origin early, Origin late, Explanation *why) {
    const TraceTask *task = task_of_step(story, drain_owner(story, late.step));
    int before = drain_owner(story, early.step) - 1;
    return task->kind == TASK_IO && task_waits_after(task, before) &&
           waits_for_thread(story->trace, task, before) &&
           state(why, WHY_NO_FREE_THREAD, name_request(task), a_number(task->threads));
}

void note_pool(const Story *story, const TraceTask *task, Explanation *why) {
    if (task->most_ms > 0) {
        state(why, RULE_JOB_TAKES, a_number(task->least_ms), a_number(task->most_ms));
    }
    if (task->kind == TASK_IO && waits_for_thread(story->trace, task, task->queued_in)) {
        state(why, RULE_WAITED_FOR_THREAD);
    }
}
