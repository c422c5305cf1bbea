/* The rules of the loop: when a timer is due, how long I/O takes, and the order of the phases. Each
 * rule first checks in the trace that it applies, and they are tried from the most decisive down.
 */
#include "explain/story.h"

static const TraceStep *step_of(const Story *story, const TraceTask *task) {
    return trace_step(story->trace, task->ran_in);
}

static Argument name_phase(Phase phase) {
    return a_text(phase_name(phase));
}

/* Of a timer whose delay may have been written as 0. */
static bool note_zero(const TraceTask *timer, Explanation *why) {
    return timer->delay_ms != 1 || state(why, RULE_ZERO_IS_ONE);
}

/* Whether a race helped the winner in this run. The timing of this run is then no reason. */
static bool is_luck(const Story *story, const Contest *contest) {
    for (int step = contest->since + 1; step <= contest->winner->ran_in; step++) {
        if (trace_step(story->trace, step)->race.kind != NO_RACE) {
            return true;
        }
    }
    return false;
}

/* The timer that the pass ran last before this one; NULL if this is its first. */
static const TraceTask *timer_before(const Story *story, const TraceTask *timer) {
    const TraceTask *last = task_of_step(
        story, drain_owner(story, MAX(step_before_on_thread(story, timer->ran_in), 0)));
    bool same_pass = step_of(story, last)->turn == step_of(story, timer)->turn;
    return last->kind == TASK_TIMER && same_pass ? last : NULL;
}

static bool between_timers(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    if (winner->kind != TASK_TIMER || loser->kind != TASK_TIMER) {
        return false;
    }
    if (winner->delay_ms == loser->delay_ms && winner < loser) {
        state(why, WHY_SAME_DELAY, contest->winner_name, contest->loser_name);
        return note_zero(winner, why);
    }
    gint64 lead = task_due_ms(loser) - task_due_ms(winner);
    if (lead > 0 && winner->delay_ms < loser->delay_ms &&
        (winner < loser || lead > story->key->lag_ms)) {
        state(why, WHY_SHORTER_DELAY, contest->winner_name, a_number(winner->delay_ms),
              contest->loser_name, a_number(loser->delay_ms));
        return note_zero(winner, why);
    }
    if (lead > story->key->lag_ms) {
        return state(why, WHY_DUE_SOONER, contest->winner_name, a_number(task_due_ms(winner)),
                     contest->loser_name, a_number(task_due_ms(loser)));
    }
    const TraceTask *last = timer_before(story, winner);
    return last && last->delay_ms == winner->delay_ms && lead < 0 &&
           state(why, WHY_ONE_LIST_FIRST, contest->winner_name, a_number(winner->delay_ms),
                 contest->loser_name);
}

static bool timer_not_due(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *timer = contest->loser;
    TaskKind winner = contest->winner->kind;
    bool is_quick_io = winner == TASK_IO && contest->winner->most_ms == 0;
    return timer->kind == TASK_TIMER && winner != TASK_TIMER &&
           task_due_ms(timer) - story->key->lag_ms > step_of(story, contest->winner)->clock_ms &&
           state(why, is_quick_io ? WHY_NOT_DUE_FOR_IO : WHY_NOT_DUE, contest->loser_name,
                 a_number(timer->delay_ms), contest->winner_name);
}

/* The turn of the first poll phase in which the I/O can be delivered. */
static int earliest_turn(const Story *story, const TraceTask *io) {
    const TraceStep *start = trace_step(story->trace, MAX(io->queued_in, 0));
    bool is_before_poll = start->phase == PHASE_TIMERS || start->phase == PHASE_PENDING;
    return start->turn + !is_before_poll + io->trips - 1;
}

static bool io_not_done(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *io = contest->loser;
    bool is_immediate = contest->winner->kind == TASK_IMMEDIATE;
    return io->kind == TASK_IO && io->trips > 1 &&
           earliest_turn(story, io) > step_of(story, contest->winner)->turn &&
           (is_immediate || !is_luck(story, contest)) &&
           state(why, is_immediate ? WHY_TRIPS_OUTLAST : WHY_READY_BEFORE_TRIPS, name_request(io),
                 a_number(io->trips), contest->winner_name);
}

static bool within_one_queue(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *winner = contest->winner;
    const TraceTask *loser = contest->loser;
    int lead = loser->queued_ms - winner->queued_ms;
    switch (winner->kind == loser->kind ? winner->kind : TASK_KINDS) {
    case TASK_IMMEDIATE:
        return winner < loser &&
               state(why, WHY_IMMEDIATES_IN_ORDER, contest->winner_name, contest->loser_name);
    case TASK_CLOSE:
        return winner > loser && step_of(story, winner)->turn == step_of(story, loser)->turn &&
               state(why, WHY_CLOSE_IN_REVERSE, contest->winner_name, contest->loser_name);
    case TASK_IO:
        return lead > story->key->lag_ms + winner->most_ms &&
               state(why, WHY_STARTS_SOONER, name_request(winner), a_number(lead),
                     name_request(loser));
    default:
        return false;
    }
}

/* Why the winner is ready when its phase comes, where that is not a given. */
static bool note_readiness(const Story *story, const Contest *contest, Explanation *why) {
    const TraceTask *winner = contest->winner;
    if (winner->kind == TASK_TIMER) {
        bool is_late = step_of(story, winner)->clock_ms > task_due_ms(winner);
        return state(why, is_late ? WHY_OVERDUE : WHY_DUE_BY_THEN, contest->winner_name);
    }
    return winner->kind != TASK_IO || state(why, WHY_DONE_BY_THEN, contest->winner_name);
}

/* The parts of a turn, in their order. */
typedef enum { AT_TIMERS, BEFORE_POLL, AT_POLL, AFTER_POLL, AT_CHECK, AT_CLOSE, STOPS } Stop;

/* The second pending phase has what the turn itself has deferred since the first began. */
static Stop stop_of(const Story *story, int index) {
    const TraceStep *step = trace_step(story->trace, index);
    if (step->phase == PHASE_PENDING) {
        const TraceTask *task = task_of_step(story, drain_owner(story, index));
        const TraceStep *cause = trace_step(story->trace, MAX(task->queued_in, 0));
        bool is_recent = cause->phase == PHASE_POLL || cause->phase == PHASE_PENDING;
        return is_recent && cause->turn == step->turn ? AFTER_POLL : BEFORE_POLL;
    }
    static const Stop STOP_OF[PHASES] = {[PHASE_POLL] = AT_POLL,
                                         [PHASE_CHECK] = AT_CHECK,
                                         [PHASE_CLOSE] = AT_CLOSE,
                                         [PHASE_EXIT] = STOPS};
    return STOP_OF[step->phase];
}

static int stops_so_far(const Story *story, int index) {
    const TraceStep *step = trace_step(story->trace, index);
    return step->phase == PHASE_MAIN ? STOPS : step->turn * STOPS + (int)stop_of(story, index);
}

/* Counting phases from where the loop is, whether the loser's has no chance before the winner's. */
static bool comes_round_first(const Story *story, const Contest *contest) {
    int start = stops_so_far(story, contest->since);
    int to_winner = stops_so_far(story, contest->winner->ran_in) - start;
    int to_loser = ((int)stop_of(story, contest->loser->ran_in) - start % STOPS + STOPS) % STOPS;
    bool is_there = trace_step(story->trace, contest->since)->phase != PHASE_MAIN && to_loser == 0;
    return to_winner < (is_there ? STOPS : to_loser);
}

static bool is_queued_during(const Story *story, const TraceTask *task, const TraceStep *step) {
    const TraceStep *queuing =
        task->queued_in == NO_STEP ? NULL : trace_step(story->trace, task->queued_in);
    return queuing && queuing->turn == step->turn && queuing->phase == step->phase;
}

static bool order_of_phases(const Story *story, const Contest *contest, Explanation *why) {
    const TraceStep *from = trace_step(story->trace, contest->since);
    const TraceStep *winner = step_of(story, contest->winner);
    Phase losers = step_of(story, contest->loser)->phase;
    Argument place = name_task(task_of_step(story, drain_owner(story, contest->since)));
    if (winner->phase == losers || is_luck(story, contest)) {
        return false;
    }
    if (from->phase == winner->phase &&
        stops_so_far(story, contest->since) == stops_so_far(story, contest->winner->ran_in)) {
        state(why, WHY_FINISHES_PHASE, place, name_phase(from->phase), contest->winner_name,
              name_phase(losers), contest->loser_name);
    } else if (!comes_round_first(story, contest)) {
        return false;
    } else if (from->phase == losers) {
        bool is_too_late = is_queued_during(story, contest->loser, from);
        state(why, is_too_late ? WHY_JOINS_TOO_LATE : WHY_MISSES_PHASE, contest->loser_name,
              name_phase(losers));
        state(why, WHY_NEXT_PHASE, name_phase(winner->phase), contest->winner_name);
    } else {
        if (from->phase != PHASE_MAIN) {
            state(why, WHY_RUNS_IN_PHASE, place, name_phase(from->phase));
        }
        state(why, from->phase == PHASE_MAIN ? WHY_PHASES_AFTER_SCRIPT : WHY_PHASES_FROM_THERE,
              name_phase(winner->phase), contest->winner_name, name_phase(losers),
              contest->loser_name);
    }
    return note_readiness(story, contest, why);
}

bool decide_in_loop(const Story *story, const Contest *contest, Explanation *why) {
    return decide_between_threads(story, contest, why) || between_timers(story, contest, why) ||
           decide_in_pool(story, contest, why) || within_one_queue(story, contest, why) ||
           timer_not_due(story, contest, why) || io_not_done(story, contest, why) ||
           order_of_phases(story, contest, why);
}
