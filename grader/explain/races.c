/* How timing decided a step, and how near it came to deciding more. */
#include "explain/explain.h"

static const Sentence SENTENCE_OF_RACE[] = {
    [RACE_SLOW_PRINT] = RACED_SLOW_PRINT,
    [RACE_JUST_DUE] = RACED_JUST_DUE,
    [RACE_NOT_YET_DUE] = RACED_NOT_YET_DUE,
    [RACE_CLOSE_TIMERS] = RACED_CLOSE_TIMERS,
    [RACE_IO_DONE] = RACED_IO_DONE,
    [RACE_IO_NOT_DONE] = RACED_IO_NOT_DONE,
    [RACE_READY_TOGETHER] = RACED_READY_TOGETHER,
    [RACE_WRITE_HELD] = RACED_WRITE_HELD,
    [RACE_RELEASES] = RACED_RELEASES,
    [RACE_SAME_FILE] = RACED_SAME_FILE,
    [RACE_THREADS] = RACED_THREADS,
    [RACE_SOCKET_KEPT] = RACED_SOCKET_KEPT,
    [RACE_CLOSED_TOGETHER] = RACED_CLOSED_TOGETHER,
};
G_STATIC_ASSERT(G_N_ELEMENTS(SENTENCE_OF_RACE) == RACE_KINDS);

bool explain_race(const Race *race, Explanation *why) {
    return race->kind != NO_RACE &&
           state(why, SENTENCE_OF_RACE[race->kind],
                 race->ms > 0 ? a_number(race->ms) : name_call(race->calls[0]),
                 name_call(race->calls[1]));
}

/* The shortest timer is within reach of any lag at all. */
static bool has_race_within_lag(const Trace *trace) {
    for (int step = 0; step < (int)trace->steps->len; step++) {
        const Race *race = &trace_step(trace, step)->race;
        if (race->kind == RACE_CLOSE_TIMERS || race->calls[0].delay_ms > 1) {
            return true;
        }
    }
    return false;
}

bool lag_matters(const Key *key) {
    bool matters = key->margin_ms != NO_MARGIN;
    for (guint i = 0; !matters && key->orders->len > 1 && i < key->orders->len; i++) {
        const Trace *trace = ((const Order *)key->orders->pdata[i])->trace;
        matters = trace ? has_race_within_lag(trace) : i == 0;
    }
    return matters;
}

void explain_margin(const Key *key, Explanation *why) {
    const CallSite *calls = key->margin_calls;
    Sentence advice = calls[1].call   ? MARGIN_SPREAD_TWO
                      : calls[0].call ? MARGIN_SPREAD_ONE
                                      : MARGIN_SPREAD_ALL;
    state(why, advice, name_call(calls[0]), name_call(calls[1]));
}
