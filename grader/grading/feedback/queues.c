/* The rules of the drain: the nextTick queue, the promise queue, and the loop that waits for both.
 */
#include "grading/feedback/story.h"

static const char *queue_name(const TraceTask *task) {
    return task->kind == TASK_TICK ? "nextTick" : "promise";
}

static const char *first_in_first_out(const Story *story, const Contest *contest) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    if (winner > loser) {
        return NULL;
    }
    const char *rule =
        phrase(story->pool, "the %s queue is first in, first out", queue_name(winner));
    const TraceTask *parent = task_parent(story, loser);
    if (winner->queued_in == loser->queued_in || !parent) {
        return phrase(story->pool, "%s, and %s joins it before %s", rule, contest->winner_name,
                      contest->loser_name);
    }
    return phrase(story->pool, "%s, and %s is already in it when %s is queued, by %s", rule,
                  contest->winner_name, contest->loser_name, task_name(story, parent));
}

static const char *ticks_before_jobs(const Story *story, const Contest *contest) {
    const TraceTask *tick = contest->winner;
    const char *tick_line = at_line(story, tick->line);
    const char *job_line = at_line(story, contest->loser->line);
    const TraceTask *parent = task_parent(story, tick);
    if (parent && !is_microtask(parent->kind)) {
        return phrase(story->pool,
                      "when %s ends, Node empties the nextTick queue%s before the promise queue%s",
                      task_name(story, parent), tick_line, job_line);
    }
    return phrase(
        story->pool, "Node empties the nextTick queue%s before it turns to the promise queue%s%s",
        tick_line, job_line,
        parent && parent->kind == TASK_TICK ? ", even of ticks that are added meanwhile" : "");
}

static const char *jobs_before_ticks(const Story *story, const Contest *contest) {
    const TraceTask *parent = task_parent(story, contest->loser);
    const char *job_line = at_line(story, contest->winner->line);
    const char *tick_line = at_line(story, contest->loser->line);
    if (parent && parent->kind == TASK_MAIN && story_is_module(story)) {
        return phrase(story->pool,
                      "the top level of an ES module itself runs as a promise job, so Node empties "
                      "the promise queue%s before it turns to the nextTick queue%s",
                      job_line, tick_line);
    }
    if (parent && parent->kind == TASK_JOB) {
        return phrase(story->pool,
                      "the tick%s is queued from inside a promise job, and Node empties the "
                      "promise queue%s before it goes back to the nextTick queue",
                      tick_line, job_line);
    }
    return NULL;
}

static const char *drain_before_loop(const Story *story, const Contest *contest) {
    const TraceTask *owner = task_of_step(story, drain_owner(story, contest->winner->ran_in));
    const char *when =
        owner->kind == TASK_MAIN
            ? "when the main script ends"
            : phrase(story->pool, "after every callback, here %s", task_name(story, owner));
    const char *what =
        contest->winner->kind == TASK_REJECTION
            ? "reports on rejected promises"
            : phrase(story->pool, "empties the %s queue%s", queue_name(contest->winner),
                     at_line(story, contest->winner->line));
    return phrase(story->pool, "%s, Node %s before the event loop goes on to %s", when, what,
                  contest->loser_name);
}

static const char *drain_cut_short(const Story *story, const Contest *contest) {
    for (int step = MAX(contest->loser->queued_in, 0); step < contest->winner->ran_in; step++) {
        if (trace_step(story->trace, step)->threw) {
            return phrase(story->pool,
                          "%s throws, so Node skips the nextTick and promise queues this once and "
                          "goes on to %s, while %s waits",
                          task_name(story, task_of_step(story, step)), contest->winner_name,
                          contest->loser_name);
        }
    }
    return NULL;
}

const char *rule_of_queues(const Story *story, const Contest *contest) {
    TaskKind winner = contest->winner->kind;
    if (!is_microtask(contest->loser->kind)) {
        return contest->loser->kind == TASK_REJECTION ? NULL : drain_before_loop(story, contest);
    }
    if (!is_microtask(contest->winner->kind)) {
        return drain_cut_short(story, contest);
    }
    if (winner == contest->loser->kind) {
        return first_in_first_out(story, contest);
    }
    return winner == TASK_TICK ? ticks_before_jobs(story, contest)
                               : jobs_before_ticks(story, contest);
}
