#include "loop/state.h"
#include "machine/hash.h"

/* Node wakes up to a millisecond late for a timer, and one that is set then starts that late. The
 * lag covers the first links of such a chain. */
enum { DRIFT_MS = 1, LINKS_WITHIN_LAG = 3 };
enum { SKEW_PER_WAIT_MS = 2 };

/* Readings */

/* Only the work between readings bears on the future, so neighbours are hashed as pairs. */
static uint64_t pair_hash(const Reading *earlier, const Reading *later) {
    return later ? HASH(later->rank, later->ideal_ms, later->slack_ms, later->links,
                        earlier ? later->work_ms - earlier->work_ms : 0)
                 : 0;
}

/* All work must have been settled. */
static Reading *take_reading(Runtime *runtime, int64_t rank) {
    Clock *clock = &runtime->clock;
    Reading *reading = heap_new(Reading);
    *reading = (Reading){.earlier = clock->latest,
                         .rank = rank,
                         .ideal_ms = clock->ideal_ms,
                         .slack_ms = clock->slack_ms,
                         .work_ms = clock->work_ms,
                         .links = clock->links,
                         .holders = 1};
    if (clock->latest) {
        clock->latest->later = reading;
    }
    clock->latest = reading;
    clock->held_hash ^= pair_hash(reading->earlier, reading);
    runtime->run->world->stamp(runtime, reading);
    return reading;
}

static Reading *take_next_reading(Runtime *runtime) {
    return take_reading(runtime, 2 * ++runtime->clock.ranks);
}

Reading *clock_read(Runtime *runtime) {
    work_settle(runtime);
    return take_next_reading(runtime);
}

Reading *clock_read_for_timer(Runtime *runtime) {
    runtime->clock.timer_starts++;
    return clock_read(runtime);
}

Reading *clock_read_for_pass(Runtime *runtime) {
    work_settle(runtime);
    return take_reading(runtime, 2 * runtime->clock.ranks + 1);
}

Reading *reading_hold(Reading *reading) {
    reading->holders++;
    return reading;
}

void reading_drop(Runtime *runtime, Reading *reading) {
    if (--reading->holders > 0) {
        return;
    }
    if (runtime->run->world->forget) {
        runtime->run->world->forget(runtime, reading);
    }
    if (reading->earlier) {
        reading->earlier->later = reading->later;
    }
    *(reading->later ? &reading->later->earlier : &runtime->clock.latest) = reading->earlier;
    runtime->clock.held_hash ^= pair_hash(reading->earlier, reading) ^
                                pair_hash(reading, reading->later) ^
                                pair_hash(reading->earlier, reading->later);
    heap_free(reading);
}

/* Moving on */

int64_t clock_ideal_ms(Runtime *runtime) {
    work_settle(runtime);
    return runtime->clock.ideal_ms;
}

Period clock_now(const Runtime *runtime) {
    const Clock *clock = &runtime->clock;
    Duration owed = work_owed(runtime);
    return (Period){clock->ideal_ms + owed.least_ms,
                    clock->ideal_ms + clock->slack_ms + owed.most_ms};
}

static int64_t ideal_time_of(Moment moment) {
    return moment.from->ideal_ms + moment.plus_ms;
}

bool moment_is_surely_before(const Runtime *runtime, Moment left, Moment right) {
    int64_t work_between_ms = right.from->work_ms - left.from->work_ms;
    bool by_order = left.from->rank <= right.from->rank;
    return (by_order && left.plus_ms < right.plus_ms + work_between_ms) ||
           ideal_time_of(left) + left.from->slack_ms + runtime->run->lag_ms < ideal_time_of(right);
}

/* Takes over `reading`, which may be NULL. */
static void set_limit(Runtime *runtime, Reading *reading, int64_t ms) {
    Reading *old = runtime->clock.limit;
    runtime->clock.limit = reading;
    runtime->clock.limit_ms = ms;
    if (old) {
        reading_drop(runtime, old);
    }
}

int64_t clock_latest_ms(const Runtime *runtime) {
    const Clock *clock = &runtime->clock;
    const Reading *limit = clock->limit;
    int64_t latest_ms = clock->ideal_ms + clock->slack_ms + runtime->run->lag_ms;
    return limit
               ? MIN(latest_ms, limit->real_ms + clock->work_ms - limit->work_ms + clock->limit_ms)
               : latest_ms;
}

/* The real clock jumps to some time between the two. However far that is, it again falls behind by
 * no more than the lag from there. */
static void jump(Runtime *runtime, Moment earliest, Moment latest) {
    Reading *from = reading_hold((Reading *)latest.from);
    set_limit(runtime, from, latest.plus_ms - (runtime->clock.work_ms - from->work_ms));
    runtime->run->world->wait_until(runtime, earliest);
    set_limit(runtime, take_next_reading(runtime), runtime->run->lag_ms);
}

/* Unless a reading is held, nothing but a date or another thread can tell how long work takes. */
static bool is_being_timed(const Clock *clock) {
    const Reading *latest = clock->latest;
    return latest && (latest != clock->limit || latest->earlier || latest->holders > 1);
}

void clock_advance(Runtime *runtime, int64_t least_ms, int64_t spread_ms) {
    Clock *clock = &runtime->clock;
    clock->ideal_ms += least_ms;
    clock->work_ms += least_ms;
    clock->skew_ms += runtime->run->skewed ? spread_ms : 0;
    runtime->pool_jobs.busy_ms += runtime->pool_jobs.count > 0 ? least_ms + spread_ms : 0;
    bool is_timed = is_being_timed(clock) || runtime->run->threads.working > 0;
    if (spread_ms > 0 && is_timed && runtime->run->pace == PACE_ANY) {
        Reading *before = take_next_reading(runtime);
        clock->slack_ms += spread_ms;
        clock->use.slack = true;
        jump(runtime, (Moment){before, 0}, (Moment){before, spread_ms});
        reading_drop(runtime, before);
    }
}

static void wait_with_slack(Runtime *runtime, Moment earliest, Moment latest, int64_t ideal_ms,
                            int64_t slack_ms) {
    Reading *before = take_next_reading(runtime);
    Moment now = {before, 0};
    bool waits = runtime->run->world->not_after(runtime, now, latest, NOWHERE);
    runtime->clock.ideal_ms = ideal_ms;
    runtime->clock.slack_ms = slack_ms;
    jump(runtime, earliest, waits ? latest : now);
    reading_drop(runtime, before);
}

static void begin_wait(Runtime *runtime) {
    Clock *clock = &runtime->clock;
    work_settle(runtime);
    work_begin_afresh(runtime);
    clock->dates_read = clock->turns = 0;
    clock->skew_ms += runtime->run->skewed ? SKEW_PER_WAIT_MS : 0;
}

void clock_note_heard(Runtime *runtime, Period period) {
    runtime->clock.heard_ms = MAX(runtime->clock.heard_ms, period.earliest_ms);
}

/* No reading of this clock bounds the wait from below, but the ideal clock does. */
void clock_wait_for_thread(Runtime *runtime, Period period, const Moment *timer) {
    Clock *clock = &runtime->clock;
    begin_wait(runtime);
    if (timer) {
        Period due = moment_period(*timer);
        period = (Period){MIN(period.earliest_ms, due.earliest_ms),
                          MIN(period.latest_ms, due.latest_ms)};
    }
    period = later_period(period, (Period){clock->ideal_ms, clock->ideal_ms + clock->slack_ms});
    Reading *start = take_next_reading(runtime);
    Moment latest = {start, period.latest_ms - clock->ideal_ms + runtime->run->lag_ms};
    wait_with_slack(runtime, (Moment){start, 0}, timer ? *timer : latest, period.earliest_ms,
                    period.latest_ms - period.earliest_ms);
    reading_drop(runtime, start);
    clock->skew_ms = runtime->run->skewed ? MAX(clock->skew_ms, clock->slack_ms) : 0;
}

void clock_wait_between(Runtime *runtime, Moment earliest, Moment latest) {
    Clock *clock = &runtime->clock;
    begin_wait(runtime);
    int64_t fastest_ms = MAX(clock->ideal_ms, ideal_time_of(earliest));
    int64_t slowest_ms =
        MAX(clock->ideal_ms + clock->slack_ms, ideal_time_of(latest) + latest.from->slack_ms);
    if (slowest_ms > fastest_ms) {
        wait_with_slack(runtime, earliest, latest, fastest_ms, slowest_ms - fastest_ms);
        return;
    }
    set_limit(runtime, NULL, 0);
    clock->ideal_ms = fastest_ms;
    clock->slack_ms = 0;
    runtime->run->world->wait_until(runtime, earliest);
}

/* Drift shows only against another timer. A machine with no lag has none. */
void clock_wait_until(Runtime *runtime, Moment expiry) {
    bool drifts = expiry.from->links == LINKS_WITHIN_LAG && runtime->timers.armed > 1 &&
                  runtime->run->lag_ms > 0 && runtime->run->pace == PACE_ANY;
    runtime->clock.use.slack |= drifts;
    clock_wait_between(runtime, expiry,
                       (Moment){expiry.from, expiry.plus_ms + (drifts ? DRIFT_MS : 0)});
}

void clock_wait_at_most(Runtime *runtime, Moment expiry) {
    if (ideal_time_of(expiry) + expiry.from->slack_ms > clock_ideal_ms(runtime)) {
        Reading *now = take_next_reading(runtime);
        clock_wait_between(runtime, (Moment){now, 0}, expiry);
        reading_drop(runtime, now);
    }
}

/* A timer that fires sooner than it could on the fastest machine shows that this one is slower.
 * When that time was lost is not known, so it does not count towards any trip to the pool. */
static void rule_out_fastest(Runtime *runtime, int64_t lost_ms) {
    runtime->clock.ideal_ms += lost_ms;
    runtime->clock.slack_ms -= lost_ms;
    FOR_EACH_REQUEST(request, runtime) {
        request->trip_began_ms += lost_ms;
    }
}

static void note_passed(Runtime *runtime, Moment moment) {
    Clock *clock = &runtime->clock;
    clock->fired_ms = MAX(clock->fired_ms, ideal_time_of(moment));
    int64_t lost_ms = clock->fired_ms - runtime->run->lag_ms - clock->ideal_ms;
    if (lost_ms > 0 && clock->slack_ms > 0) {
        rule_out_fastest(runtime, MIN(lost_ms, clock->slack_ms));
    }
}

void clock_note_fired(Runtime *runtime, Moment expiry) {
    Clock *clock = &runtime->clock;
    clock->links = MAX(clock->links, MIN(expiry.from->links + 1, LINKS_WITHIN_LAG));
    note_passed(runtime, expiry);
}

/* The dates of a skewed run are the slowest machine's, so that a program that times a job shows. */
void clock_note_job_done(Runtime *runtime, Moment earliest) {
    Clock *clock = &runtime->clock;
    note_passed(runtime, earliest);
    clock->skew_ms = runtime->run->skewed ? MAX(clock->skew_ms, clock->slack_ms) : 0;
}

uint64_t clock_hash(const Clock *clock) {
    int64_t recent_work_ms = clock->latest ? clock->work_ms - clock->latest->work_ms : 0;
    return clock->held_hash ^ HASH(clock->ideal_ms, clock->slack_ms, recent_work_ms,
                                   MAX(clock->fired_ms, clock->ideal_ms), clock->heard_ms,
                                   clock->dates_read, clock->owes_first_print, clock->links,
                                   clock->limit ? clock->limit->rank : 0, clock->limit_ms);
}
