/* The rules of the loop: when a timer is due, how long I/O takes, and the order of the phases. Each
 * rule first checks in the trace that it applies, and they are tried from the most decisive down.
 */
#include "grading/feedback/story.h"

static const TraceStep *step_of(const Story *story, const TraceTask *task) {
    return trace_step(story->trace, task->ran_in);
}

static int due_ms(const TraceTask *timer) {
    return timer->queued_ms + timer->delay_ms;
}

/* Said of a timer whose delay may have been written as 0. */
static const char *note_on_zero(const TraceTask *timer) {
    return timer->delay_ms == 1 ? ". A delay of 0, or none, counts as 1 ms" : "";
}

/* Whether a race helped the winner in this run. The timing of this run is then no reason. */
static bool is_luck(const Story *story, const Contest *contest) {
    for (int step = contest->since + 1; step <= contest->winner->ran_in; step++) {
        if (trace_step(story->trace, step)->race) {
            return true;
        }
    }
    return false;
}

/* The timer that the pass ran last before this one; NULL if this is its first. */
static const TraceTask *timer_before(const Story *story, const TraceTask *timer) {
    const TraceTask *last = task_of_step(story, drain_owner(story, MAX(timer->ran_in - 1, 0)));
    bool same_pass = step_of(story, last)->turn == step_of(story, timer)->turn;
    return last->kind == TASK_TIMER && same_pass ? last : NULL;
}

static const char *between_timers(const Story *story, const Contest *contest) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    if (winner->kind != TASK_TIMER || loser->kind != TASK_TIMER) {
        return NULL;
    }
    if (winner->delay_ms == loser->delay_ms && winner < loser) {
        return phrase(story->pool,
                      "timers with the same delay fire in the order in which they were set, and %s "
                      "is set before %s%s",
                      contest->winner_name, contest->loser_name, note_on_zero(winner));
    }
    int lead = due_ms(loser) - due_ms(winner);
    if (lead > 0 && winner->delay_ms < loser->delay_ms &&
        (winner < loser || lead > story->key->lag_ms)) {
        return phrase(
            story->pool,
            "timers fire in the order in which they fall due, and %s waits %d ms where %s "
            "waits %d ms%s",
            contest->winner_name, winner->delay_ms, contest->loser_name, loser->delay_ms,
            note_on_zero(winner));
    }
    if (lead > story->key->lag_ms) {
        return phrase(
            story->pool,
            "a delay counts from when the timer is set, so %s is due about %d ms into the "
            "run, and %s only at about %d ms",
            contest->winner_name, due_ms(winner), contest->loser_name, due_ms(loser));
    }
    const TraceTask *last = timer_before(story, winner);
    if (last && last->delay_ms == winner->delay_ms && lead < 0) {
        return phrase(
            story->pool,
            "Node keeps one list for each delay, and when it is running late it fires all "
            "the due timers of one list first. So %s follows the other %d ms timer, though "
            "%s was due sooner",
            contest->winner_name, winner->delay_ms, contest->loser_name);
    }
    return NULL;
}

static const char *timer_not_due(const Story *story, const Contest *contest) {
    const TraceTask *timer = contest->loser;
    if (timer->kind != TASK_TIMER || contest->winner->kind == TASK_TIMER ||
        due_ms(timer) <= step_of(story, contest->winner)->clock_ms + story->key->lag_ms) {
        return NULL;
    }
    return phrase(story->pool, "%s has to wait out its %d ms, and meanwhile the loop runs %s%s",
                  contest->loser_name, timer->delay_ms, contest->winner_name,
                  contest->winner->kind == TASK_IO ? ", since I/O on a local file is quick" : "");
}

/* The turn of the first poll phase in which the I/O can be delivered. */
static int earliest_turn(const Story *story, const TraceTask *io) {
    const TraceStep *start = trace_step(story->trace, MAX(io->queued_in, 0));
    return start->turn + (start->phase != PHASE_TIMERS) + io->trips - 1;
}

static const char *io_not_done(const Story *story, const Contest *contest) {
    const TraceTask *io = contest->loser;
    if (io->kind != TASK_IO || earliest_turn(story, io) <= step_of(story, contest->winner)->turn) {
        return NULL;
    }
    if (contest->winner->kind == TASK_IMMEDIATE && io->trips > 1) {
        return phrase(story->pool,
                      "%s%s makes %d trips to the thread pool, each of which takes a turn of the "
                      "loop, and %s runs before those turns are over",
                      io->call, at_line(story, io->line), io->trips, contest->winner_name);
    }
    if (io->trips > 1 && !is_luck(story, contest)) {
        return phrase(
            story->pool,
            "%s%s needs %d turns of the loop, one for each trip to the thread pool, and %s "
            "is ready before then",
            io->call, at_line(story, io->line), io->trips, contest->winner_name);
    }
    return NULL;
}

static const char *within_one_queue(const Story *story, const Contest *contest) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    if (winner->kind != loser->kind) {
        return NULL;
    }
    if (winner->kind == TASK_IMMEDIATE && winner < loser) {
        return phrase(story->pool,
                      "immediates run in the order in which they were queued, and %s is queued "
                      "before %s",
                      contest->winner_name, contest->loser_name);
    }
    if (winner->kind == TASK_CLOSE && winner > loser &&
        step_of(story, winner)->turn == step_of(story, loser)->turn) {
        return phrase(story->pool,
                      "handles that are closed in the same turn of the loop report in reverse "
                      "order, so %s runs before %s",
                      contest->winner_name, contest->loser_name);
    }
    if (winner->kind == TASK_IO && winner->queued_ms + story->key->lag_ms < loser->queued_ms) {
        return phrase(story->pool, "%s%s starts about %d ms before %s%s, and is done by then",
                      winner->call, at_line(story, winner->line),
                      loser->queued_ms - winner->queued_ms, loser->call,
                      at_line(story, loser->line));
    }
    return NULL;
}

/* Why the winner is ready when its phase comes, where that is not a given. */
static const char *readiness(const Story *story, const Contest *contest) {
    switch (contest->winner->kind) {
    case TASK_TIMER:
        return phrase(story->pool, "%s, which is %s", contest->winner_name,
                      step_of(story, contest->winner)->clock_ms > due_ms(contest->winner)
                          ? "overdue since the thread was kept busy"
                          : "due by then");
    case TASK_IO:
        return phrase(story->pool, "%s, whose work is done by then", contest->winner_name);
    default:
        return contest->winner_name;
    }
}

static const char *order_of_phases(const Story *story, const Contest *contest) {
    Phrases *pool = story->pool;
    const TraceStep *from = trace_step(story->trace, contest->since);
    const TraceStep *winner = step_of(story, contest->winner);
    Phase losers = step_of(story, contest->loser)->phase;
    const char *place = task_name(story, task_of_step(story, drain_owner(story, contest->since)));
    if (winner->phase == losers || is_luck(story, contest)) {
        return NULL;
    }
    if (from->turn == winner->turn && from->phase == winner->phase) {
        return phrase(pool,
                      "having run %s, the loop finishes its %s phase, with %s, before it gets to "
                      "the %s phase, with %s",
                      place, phase_name(from->phase), readiness(story, contest), phase_name(losers),
                      contest->loser_name);
    }
    // Count phases from where the loop is. The loser must have had no chance on the way.
    enum { TURN = PHASE_CLOSE - PHASE_TIMERS + 1 };
    int start = from->phase == PHASE_MAIN ? TURN : from->turn * TURN + (int)from->phase - 1;
    int to_winner = winner->turn * TURN + (int)winner->phase - 1 - start;
    int to_loser = ((int)losers - 1 - start % TURN + TURN) % TURN;
    bool joins_too_late = from->phase == losers && contest->loser->queued_in >= 0 &&
                          trace_step(story->trace, contest->loser->queued_in)->turn == from->turn &&
                          trace_step(story->trace, contest->loser->queued_in)->phase == losers;
    if (to_winner >= (from->phase == losers ? TURN : to_loser)) {
        return NULL;
    }
    const char *next = phrase(pool, "The loop comes first to the %s phase, and runs %s",
                              phase_name(winner->phase), readiness(story, contest));
    if (joins_too_late) {
        return phrase(pool, "%s is queued during the %s phase, so it waits for the next turn. %s",
                      contest->loser_name, phase_name(losers), next);
    }
    if (from->phase == losers) {
        return phrase(pool, "%s is not ready in time for this %s phase. %s", contest->loser_name,
                      phase_name(losers), next);
    }
    const char *where =
        from->phase == PHASE_MAIN
            ? "after the main script"
            : phrase(pool, "%s runs in the %s phase. From there", place, phase_name(from->phase));
    return phrase(pool, "%s the loop reaches the %s phase, with %s, before the %s phase, with %s",
                  where, phase_name(winner->phase), readiness(story, contest), phase_name(losers),
                  contest->loser_name);
}

const char *rule_of_phases(const Story *story, const Contest *contest) {
    static const char *(*const RULES[])(const Story *, const Contest *) = {
        between_timers, within_one_queue, timer_not_due, io_not_done, order_of_phases,
    };
    const char *rule = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(RULES) && !rule; i++) {
        rule = RULES[i](story, contest);
    }
    return rule;
}
