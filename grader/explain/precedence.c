/* Why one line is printed before another. A callback cannot run before it is queued, so the late
 * line is followed back to the callback that was waiting when the early one ran; the rule is then
 * the one that chose between those two. */
#include "explain/story.h"

static bool have_one_name(const TraceTask *left, const TraceTask *right) {
    return argument_equal(name_task(left), name_task(right));
}

static bool within_one_callback(const Story *story, Origin early, Origin late, Explanation *why) {
    const TraceTask *task = task_of_step(story, early.step);
    if (early.source_line == late.source_line || early.source_line <= 0 || late.source_line <= 0) {
        return state(why, WHY_ORDER_OF_CALLS, name_task(task));
    }
    state(why, WHY_ORDER_OF_LINES, name_task(task), a_number(early.source_line),
          a_number(late.source_line));
    note_eager_code(story, task, early.source_line, late.source_line, why);
    return true;
}

/* Events that Node emits when it has nothing else to do, and that no callback queues. */
static bool decide_last_events(const Story *story, const TraceTask *early, const TraceTask *late,
                               Explanation *why) {
    if (late->kind == TASK_EXIT) {
        return state(why, WHY_EXIT_LAST, name_task(early));
    }
    if (late->kind == TASK_BEFORE_EXIT) {
        return state(why, WHY_BEFORE_EXIT_LAST, name_task(early));
    }
    return late->kind == TASK_REJECTION && early->kind != TASK_REJECTION &&
           drain_owner(story, early->ran_in) == drain_owner(story, late->ran_in) &&
           state(why, WHY_REJECTIONS_LAST, name_task(early));
}

/* The callback on the way to `task` that had been queued, but had not run, when `step` began. It
 * is the one that runs in that step if that leads to `task`. If it is a worker's, then what that
 * worker sends stands for it. */
static const TraceTask *waiting_at(const Story *story, const TraceTask *task, int step) {
    const TraceTask *on_main_thread = task;
    while (task->queued_in >= step && task->queued_in < task->ran_in) {
        task = task_parent(story, task);
        on_main_thread = task->thread == 0 ? task : on_main_thread;
    }
    return on_main_thread;
}

static bool runs_to_its_end(const Story *story, const TraceTask *early, int source_line,
                            const TraceTask *late, Explanation *why) {
    bool is_parent = task_parent(story, late) == early;
    if (early->kind == TASK_MAIN && late->line > 0) {
        state(why, WHY_SCRIPT_BEFORE, at_line(name_task(early), source_line), name_task(late));
    } else if (early->kind == TASK_MAIN) {
        state(why, WHY_SCRIPT_BEFORE_ANY, at_line(name_task(early), source_line));
    } else if (have_one_name(early, late)) {
        return state(why, WHY_RUNS_AGAIN, name_task(early));
    } else if (is_microtask(late->kind) && late->line == 0) { // Node's own, as inside a stream
        return state(why, WHY_PRINTER_QUEUED_AFTER, name_task(early));
    } else {
        state(why, is_parent ? WHY_QUEUED_BY : WHY_QUEUED_AFTER, name_task(late), name_task(early));
    }
    if (is_parent && early->kind != TASK_JOB && name_task(late).noun == NOUN_AFTER_AWAIT) {
        state(why, RULE_AWAIT_PAUSES_ONE);
    }
    return true;
}

static bool decide(const Story *story, const TraceTask *winner, const TraceTask *loser, int agreed,
                   Explanation *why) {
    int since = MAX(agreed, MAX(winner->queued_in, loser->queued_in));
    Contest contest = {winner, loser, name_task(winner), name_task(loser),
                       last_main_step(story, MIN(since, winner->ran_in))};
    if (have_one_name(winner, loser)) {
        contest.winner_name.is_one_of_two = true;
        contest.loser_name = a_noun(NOUN_THE_OTHER);
    }
    bool in_a_drain =
        is_microtask(winner->kind) || winner->kind == TASK_REJECTION || is_microtask(loser->kind);
    return decide_last_events(story, winner, loser, why) ||
           (in_a_drain ? decide_in_drain : decide_in_loop)(story, &contest, why);
}

/* Two jobs, of which the late one is held up by jobs that only pass a result on. */
static bool behind_hidden_jobs(const Story *story, const TraceTask *early, const TraceTask *late,
                               Explanation *why) {
    int hidden = 0;
    for (const TraceTask *task = task_parent(story, late);
         task && task->kind == TASK_JOB && task->line == 0 && task->queued_in < task->ran_in;
         task = task_parent(story, task)) {
        hidden++;
    }
    if (hidden == 0 || early->kind != TASK_JOB || late->kind != TASK_JOB || early > late) {
        return false;
    }
    state(why, WHY_JOINS_FIRST, name_queue(early), name_task(early));
    return state(why, WHY_HIDDEN_JOBS, name_task(late), a_number(hidden));
}

static bool between_callbacks(const Story *story, Origin early, const TraceTask *late, int agreed,
                              Explanation *why) {
    const TraceTask *printer = task_of_step(story, early.step);
    const TraceTask *winner = printer;
    const TraceTask *loser = waiting_at(story, late, early.step);
    // Across a gap in the trace, only a printing callback's own parent can be trusted.
    bool is_told = !has_gap(story, loser == late ? early.step : late->ran_in);
    if (winner->kind == TASK_MAIN ||
        (loser == winner && (is_told || task_parent(story, late) == winner))) {
        return runs_to_its_end(story, winner, early.source_line, late, why);
    }
    if (!is_told) {
        return false;
    }
    if (loser->kind == TASK_JOB && behind_hidden_jobs(story, winner, late, why)) {
        return true;
    }
    // A drain beats the loop, but that settles it only if the loop is known to have come this far.
    // If not, the contest is between the callback that the drain follows and the late one.
    int owner = drain_owner(story, early.step);
    if (owner > MAX(agreed, 0) && !is_microtask(loser->kind) && loser->queued_in < owner) {
        winner = task_of_step(story, owner);
    }
    if (!decide(story, winner, loser, agreed, why)) {
        return false;
    }
    if (have_one_name(winner, loser)) { // saying what follows from each would only confuse
        return true;
    }
    if (winner != printer && printer->line > 0) {
        state(why, WHY_STRAIGHT_AFTER, name_task(winner), name_task(printer));
    }
    if (late->line > 0 && !have_one_name(late, loser)) {
        state(why, WHY_NOT_EVEN_QUEUED, name_task(loser), name_task(late));
    }
    return true;
}

bool explain_precedence(const Story *story, Origin early, Origin late, int agreed,
                        Explanation *why) {
    return early.step == late.step
               ? within_one_callback(story, early, late, why)
               : between_callbacks(story, early, task_of_step(story, late.step), agreed, why);
}
