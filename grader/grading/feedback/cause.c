/* Why one line is printed before another. A callback cannot run before it is queued, so the late
 * line is followed back to the callback that was waiting when the early one ran; the rule is then
 * the one that chose between those two. */
#include "grading/feedback/story.h"

#include "base/layout.h"

#include <string.h>

static const char *within_one_callback(const Story *story, Origin early, Origin late) {
    const TraceTask *task = task_of_step(story, early.step);
    const char *claim =
        phrase(story->pool, "%s prints both without a break", task_name(story, task));
    if (early.source_line == late.source_line || early.source_line <= 0 || late.source_line <= 0) {
        return phrase(story->pool, "%s, in the order in which it makes the calls", claim);
    }
    return phrase(story->pool, "%s, and it gets to line %d before line %d%s", claim,
                  early.source_line, late.source_line,
                  note_on_eager_code(story, task, early.source_line, late.source_line));
}

/* Events that Node emits when it has nothing else to do, and that no callback queues. */
static const char *rule_of_events(const Story *story, const TraceTask *early,
                                  const TraceTask *late) {
    Phrases *pool = story->pool;
    if (late->kind == TASK_EXIT) {
        return phrase(pool, "exit listeners run only as the process ends, after %s",
                      task_name(story, early));
    }
    if (late->kind == TASK_BEFORE_EXIT) {
        return phrase(pool,
                      "beforeExit is emitted only when the loop has nothing left to do, and "
                      "%s has yet to run",
                      task_name(story, early));
    }
    if (late->kind == TASK_REJECTION &&
        drain_owner(story, early->ran_in) == drain_owner(story, late->ran_in) &&
        early->kind != TASK_REJECTION) {
        return phrase(pool,
                      "Node reports on rejected promises only when the running code has finished "
                      "and the nextTick and promise queues are empty, so %s comes first",
                      task_name(story, early));
    }
    return NULL;
}

/* The callback on the way to `task` that had been queued, but had not run, when `step` began. It
 * is the one that runs in that step if that leads to `task`. */
static const TraceTask *waiting_at(const Story *story, const TraceTask *task, int step) {
    while (task->queued_in >= step && task->queued_in < task->ran_in) {
        task = task_parent(story, task);
    }
    return task;
}

static const char *runs_to_its_end(const Story *story, const TraceTask *early, int source_line,
                                   const TraceTask *late) {
    Phrases *pool = story->pool;
    const char *name = task_name(story, early);
    const char *late_name = task_name(story, late);
    bool is_parent = task_parent(story, late) == early;
    const char *note = is_parent && early->kind != TASK_JOB && g_str_equal(late->call, "await")
                           ? ". An await pauses only its own function, and the caller goes on"
                           : "";
    if (early->kind == TASK_MAIN) {
        return phrase(pool, "the main script%s runs to its end before any callback, %s%s",
                      at_line(story, source_line),
                      late->line > 0 ? phrase(pool, "such as %s", late_name)
                                     : "however soon it is ready",
                      note);
    }
    if (g_str_equal(name, late_name)) {
        return phrase(pool, "%s runs more than once, and each run ends before the next begins",
                      name);
    }
    if (is_microtask(late->kind) && late->line == 0) { // Node's own, as inside a stream
        return phrase(pool, "what prints it is not queued until %s has run", name);
    }
    return is_parent ? phrase(pool, "%s is queued only by %s, which runs to its end first%s",
                              late_name, name, note)
                     : phrase(pool, "%s is not queued until %s has run", late_name, name);
}

static const char *decide(const Story *story, const TraceTask *winner, const TraceTask *loser,
                          int last_agreed) {
    Contest contest = {winner, loser, task_name(story, winner), task_name(story, loser),
                       MAX(last_agreed, MAX(winner->queued_in, loser->queued_in))};
    if (g_str_equal(contest.winner_name, contest.loser_name)) {
        contest.winner_name = phrase(story->pool, "one %s", contest.winner_name + strlen("the "));
        contest.loser_name = "the other";
    }
    bool in_a_drain =
        is_microtask(winner->kind) || winner->kind == TASK_REJECTION || is_microtask(loser->kind);
    const char *rule = rule_of_events(story, winner, loser);
    if (rule) {
        return rule;
    }
    return in_a_drain ? rule_of_queues(story, &contest) : rule_of_phases(story, &contest);
}

/* Two jobs, of which the late one is held up by jobs that only pass a result on. */
static const char *behind_hidden_jobs(const Story *story, const TraceTask *early,
                                      const TraceTask *late) {
    int hidden = 0;
    for (const TraceTask *task = task_parent(story, late);
         task && task->kind == TASK_JOB && task->line == 0 && task->queued_in < task->ran_in;
         task = task_parent(story, task)) {
        hidden++;
    }
    if (hidden == 0 || early->kind != TASK_JOB || late->kind != TASK_JOB || early > late) {
        return NULL;
    }
    return phrase(
        story->pool,
        "the promise queue is first in, first out, and %s joins it first. Before %s is "
        "queued, it takes %d job%s that the source does not show to pass a result on from "
        "one promise to another",
        task_name(story, early), task_name(story, late), hidden, plural(hidden));
}

static const char *between_callbacks(const Story *story, Origin early, const TraceTask *late,
                                     int last_agreed) {
    Phrases *pool = story->pool;
    const TraceTask *printer = task_of_step(story, early.step);
    const TraceTask *winner = printer;
    const TraceTask *loser = waiting_at(story, late, early.step);
    // Across a gap in the trace, only a printing callback's own parent can be trusted.
    bool is_told = !has_gap(story, loser == late ? early.step : late->ran_in);
    if (winner->kind == TASK_MAIN ||
        (loser == winner && (is_told || task_parent(story, late) == winner))) {
        return runs_to_its_end(story, winner, early.source_line, late);
    }
    if (!is_told) {
        return NULL;
    }
    const char *hidden = loser->kind == TASK_JOB ? behind_hidden_jobs(story, winner, late) : NULL;
    if (hidden) {
        return hidden;
    }
    // A drain beats the loop, but that settles it only if the loop is known to have come this far.
    // If not, the contest is between the callback that the drain follows and the late one.
    int owner = drain_owner(story, early.step);
    if (owner > MAX(last_agreed, 0) && !is_microtask(loser->kind) && loser->queued_in < owner) {
        winner = task_of_step(story, owner);
    }
    const char *cause = decide(story, winner, loser, last_agreed);
    // With one name for both, saying what follows from each would only confuse.
    if (!cause || g_str_equal(task_name(story, winner), task_name(story, loser))) {
        return cause;
    }
    if (winner != printer && printer->line > 0) {
        cause = phrase(pool, "%s. Straight after %s comes %s", cause, task_name(story, winner),
                       task_name(story, printer));
    }
    const char *late_name = task_name(story, late);
    const char *loser_name = task_name(story, loser);
    if (late->line > 0 && !g_str_equal(late_name, loser_name)) {
        cause = phrase(pool, "%s. Until %s has run, %s is not even queued", cause, loser_name,
                       late_name);
    }
    return cause;
}

const char *explain_precedence(const Tutor *tutor, const Legal *legal, guint agreed, guint early,
                               guint late) {
    if (!legal_has_origin(legal, late)) {
        return NULL;
    }
    Story story = {tutor->rubric->key, legal->trace, tutor->pool};
    Origin first = legal->origins[early];
    Origin second = legal->origins[late];
    if (first.step == second.step) {
        return within_one_callback(&story, first, second);
    }
    int last_agreed = agreed > 0 ? legal->origins[agreed - 1].step : 0;
    return between_callbacks(&story, first, task_of_step(&story, second.step), last_agreed);
}
