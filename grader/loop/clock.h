/* Time in a run. docs/lag-model.md has the rules.
 *
 * The ideal clock moves only by work and by waits. Some of those take a time that is known only as
 * an interval, so it is kept twice: as on the fastest machine, and as on the slowest. What the real
 * clock reads is the world's business, so a Reading is never looked at, only compared. */
#pragma once

#include "loop/runtime.h"
#include "loop/work.h"

/* One look at the real clock. It lasts while it has holders. */
typedef struct Reading {
    struct Reading *earlier, *later;     // the nearest ones that are still held
    int64_t rank;                        // grows with time, and is the same on equal histories
    int64_t ideal_ms, slack_ms, work_ms; // the clock's, at the time,
    int links;                           // as is this
    int64_t real_ms;                     // for a world that has a number for it
    int holders;
} Reading;

typedef struct {
    const Reading *from;
    int64_t plus_ms;
} Moment;

/* When something happens, on the fastest machine and on the slowest. The ideal clocks of all
 * threads count from the start of the run, so they can compare these. */
typedef struct {
    int64_t earliest_ms, latest_ms;
} Period;

/* Of something that follows at once, or up to `most_ms` later. */
static inline Period period_after(Period period, int64_t most_ms) {
    return (Period){period.earliest_ms, period.latest_ms + most_ms};
}

static inline Period later_period(Period one, Period other) {
    return (Period){MAX(one.earliest_ms, other.earliest_ms), MAX(one.latest_ms, other.latest_ms)};
}

static inline Period moment_period(Moment moment) {
    int64_t earliest_ms = moment.from->ideal_ms + moment.plus_ms;
    return (Period){earliest_ms, earliest_ms + moment.from->slack_ms};
}

/* What a run has done that the speed of a machine bears on. */
typedef struct {
    bool dates;      // the program has read the date,
    bool date_turns; // and often, other than in a loop that does nothing else
    bool turns;      // turns of the loop have been charged as work
    bool computes;   // its own code has run for long
    bool slack;      // the fastest and the slowest machine have parted while a timer was pending
} ClockUse;

static inline void clock_use_add(ClockUse *most, ClockUse use) {
    *most = (ClockUse){most->dates || use.dates, most->date_turns || use.date_turns,
                       most->turns || use.turns, most->computes || use.computes,
                       most->slack || use.slack};
}

typedef struct {
    int64_t ideal_ms; // on the fastest machine
    int64_t slack_ms; // how much later it is on the slowest
    int64_t work_ms;  // the part of ideal_ms that is work
    int64_t fired_ms; // the latest ideal expiry of a timer that has fired
    int64_t heard_ms; // the latest time of another thread's that this one knows of
    int links;        // the longest chain of timers so far, as far as that matters

    /* While there is slack, it must not pass for lag. So the real clock, less the work since then,
     * is at most `limit_ms` past the reading `limit`. That is NULL while there is no slack. */
    Reading *limit;
    int64_t limit_ms;

    int dates_read, turns; // since the last wait
    bool owes_first_print;
    bool is_spinning; // the next reading of the date is for a loop that only waits

    Reading *latest;
    uint64_t held_hash;

    // These only count.
    int64_t timer_starts, ranks;
    int64_t brisk_dates;
    int64_t skew_ms; // added to dates in a skewed run
    Meter meter;
    ClockUse use;
} Clock;

/* The caller holds the result of each. Only one reading for a timers pass is held at a time. */
Reading *clock_read(Runtime *runtime);
Reading *clock_read_for_timer(Runtime *runtime);
Reading *clock_read_for_pass(Runtime *runtime);
Reading *reading_hold(Reading *reading);
void reading_drop(Runtime *runtime, Reading *reading);

/* The ideal clock of the fastest machine. Asking settles what work is owed, which may be a choice.
 */
int64_t clock_ideal_ms(Runtime *runtime);
/* With the work that is owed, and without a choice. */
Period clock_now(const Runtime *runtime);
/* The thread was held for `least_ms`, and perhaps for up to `spread_ms` more. */
void clock_advance(Runtime *runtime, int64_t least_ms, int64_t spread_ms);

/* The loop waits until some time from `earliest` to `latest`, unless that has passed. The caller
 * knows that they are in that order. For a job that takes from a to b ms, they are a and b ms past
 * the reading at its start. */
void clock_wait_between(Runtime *runtime, Moment earliest, Moment latest);
/* The same for a timer, which may drift. */
void clock_wait_until(Runtime *runtime, Moment expiry);
/* The loop waits for something that may come at any time until that timer is due. */
void clock_wait_at_most(Runtime *runtime, Moment expiry);

void clock_note_fired(Runtime *runtime, Moment expiry);
/* The loop waits for something from another thread, which comes before `timer`, if there is one. */
void clock_wait_for_thread(Runtime *runtime, Period period, const Moment *timer);
void clock_note_heard(Runtime *runtime, Period period);
/* A job of the pool has finished, no sooner than `earliest`. */
void clock_note_job_done(Runtime *runtime, Moment earliest);

/* Whether `left` is the earlier on every machine. This asks no world, and may miss a case. */
bool moment_is_surely_before(const Runtime *runtime, Moment left, Moment right);

/* For a world that puts a number in each reading: the most that the real clock may read now. */
int64_t clock_latest_ms(const Runtime *runtime);

/* Of all that the future depends on, except the count of turns and the meter. */
uint64_t clock_hash(const Clock *clock);
