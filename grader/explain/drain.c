/* The rules of the drain: the nextTick queue, the promise queue, and the loop that waits for both.
 */
#include "explain/story.h"

Argument name_queue(const TraceTask *task) {
    return (Argument){.noun = NOUN_QUEUE, .text = task->kind == TASK_TICK ? "nextTick" : "promise"};
}

static Argument queue_at_line(const TraceTask *task) {
    return at_line(name_queue(task), task->line);
}

static TaskKind parent_kind(const Story *story, const TraceTask *task) {
    const TraceTask *parent = task_parent(story, task);
    return parent ? parent->kind : TASK_KINDS;
}

Sentence rule_of_drain(const Story *story, const TraceTask *task, const TraceTask *tick) {
    if (task->kind == TASK_TICK) {
        TaskKind parent = parent_kind(story, task);
        return parent == TASK_TICK  ? RULE_TICKS_TO_THE_END
               : parent == TASK_JOB ? RULE_BACK_TO_TICKS
                                    : RULE_TICKS_FIRST;
    }
    if (!tick) {
        return RULE_JOBS_NEXT;
    }
    return parent_kind(story, tick) == TASK_MAIN && story->key->is_module ? RULE_MODULE_JOBS_FIRST
                                                                          : RULE_JOBS_TO_THE_END;
}

/* A tick and a job: the rule in general, said of these two. */
static bool between_queues(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *loser = contest->loser;
    const TraceTask *parent = task_parent(story, contest->winner);
    Argument first = queue_at_line(contest->winner);
    Argument second = queue_at_line(loser);
    switch (rule_of_drain(story, contest->winner, loser->kind == TASK_TICK ? loser : NULL)) {
    case RULE_TICKS_FIRST:
        return parent && state(why, WHY_TICKS_FIRST, name_task(parent), first, second);
    case RULE_TICKS_TO_THE_END:
        return state(why, WHY_TICKS_TO_THE_END, first, second);
    case RULE_BACK_TO_TICKS:
        return state(why, WHY_BACK_TO_TICKS, first, second);
    case RULE_MODULE_JOBS_FIRST:
        return state(why, WHY_MODULE_JOBS_FIRST, first, second);
    default:
        return parent_kind(story, loser) == TASK_JOB &&
               state(why, WHY_JOBS_TO_THE_END, at_line(a_noun(NOUN_TICK), loser->line), first);
    }
}

static bool first_in_first_out(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *winner = contest->winner;
    const TraceTask *parent = task_parent(story, contest->loser);
    if (winner > contest->loser) {
        return false;
    }
    if (winner->queued_in == contest->loser->queued_in || !parent) {
        return state(why, WHY_JOINS_BEFORE, name_queue(winner), contest->winner_name,
                     contest->loser_name);
    }
    return state(why, WHY_ALREADY_IN_QUEUE, name_queue(winner), contest->winner_name,
                 contest->loser_name, name_task(parent));
}

static bool drain_before_loop(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *owner = task_of_step(story, drain_owner(story, contest->winner->ran_in));
    bool is_script = owner->kind == TASK_MAIN;
    if (contest->winner->kind == TASK_REJECTION) {
        return state(why, is_script ? WHY_REPORT_AFTER_SCRIPT : WHY_REPORT_AFTER_CALLBACK,
                     name_task(owner), contest->loser_name);
    }
    return state(why, is_script ? WHY_DRAIN_AFTER_SCRIPT : WHY_DRAIN_AFTER_CALLBACK,
                 name_task(owner), queue_at_line(contest->winner), contest->loser_name);
}

static bool drain_cut_short(const Story *story, const Contest *contest, Explanation *why) {
    for (int step = MAX(contest->loser->queued_in, 0); step < contest->winner->ran_in; step++) {
        if (trace_step(story->trace, step)->threw) {
            return state(why, WHY_DRAIN_SKIPPED, name_task(task_of_step(story, step)),
                         contest->winner_name, contest->loser_name);
        }
    }
    return false;
}

bool decide_in_drain(const Story *story, const Contest *contest, Explanation *why) {
    TaskKind winner = contest->winner->kind;
    TaskKind loser = contest->loser->kind;
    if (!is_microtask(loser)) {
        return loser != TASK_REJECTION && drain_before_loop(story, contest, why);
    }
    if (!is_microtask(winner)) {
        return drain_cut_short(story, contest, why);
    }
    return (winner == loser ? first_in_first_out : between_queues)(story, contest, why);
}
