#include "loop/state.h"
#include "machine/hash.h"

enum { FREE_DATE_READINGS = 16, FIRST_PRINT_COSTS = 4, FIRST_PRINT_STEP_MS = 4 };

#define EPOCH_MS INT64_C(1700000000000)

/* A skewed run differs in all that a program cannot rely on. Its dates run ahead by a little more
 * after each wait and each piece of work. Between two readings of the date it does real work
 * instead, or a short busy loop would end early. */
enum { SKEWED_TURNS_PER_MS = 137, SKEWED_START_MS = 23, SKEW_PER_WAIT_MS = 2, SLOW_READINGS = 3 };
#define SKEWED_EPOCH_MS INT64_C(5273737373737) // in 2137, past any date that a program may name

/* An engine's work is a guess from counting its calls and loops. C declares its own. */
enum { SLOW_FACTOR = 10 };

static void charge(Clock *clock, int64_t ms) {
    clock->ideal_ms += ms;
    clock->work_ms += ms;
}

void runtime_work(Runtime *runtime, int64_t ms) {
    int factor = runtime->run->slow && runtime->program.run_job ? SLOW_FACTOR : 1;
    charge(&runtime->clock,
           factor * CLAMP(ms, 0, INT32_MAX)); // far from overflow, however it adds up
    runtime->clock.use.workings += runtime->clock.use.workings < INT32_MAX;
    runtime->clock.skew_ms += runtime->run->skewed && ms > 0;
}

int64_t clock_ideal_ms(Runtime *runtime) {
    if (runtime->clock.owes_first_print) {
        runtime->clock.owes_first_print = false;
        int cost_ms =
            FIRST_PRINT_STEP_MS * choose_number(runtime, CHOICE_FIRST_PRINT, FIRST_PRINT_COSTS);
        charge(&runtime->clock, cost_ms);
        tracer_note_slow_print(runtime, cost_ms);
    }
    return runtime->clock.ideal_ms;
}

/* Only the work between readings bears on the future, so neighbours are hashed as pairs. */
static uint64_t pair_hash(const Reading *earlier, const Reading *later) {
    return later
               ? HASH(later->rank, later->ideal_ms, earlier ? later->work_ms - earlier->work_ms : 0)
               : 0;
}

static Reading *read_clock(Runtime *runtime, int64_t rank) {
    Clock *clock = &runtime->clock;
    int64_t ideal_ms = clock_ideal_ms(runtime);
    Reading *reading = heap_new(Reading);
    *reading = (Reading){.earlier = clock->latest,
                         .rank = rank,
                         .ideal_ms = ideal_ms,
                         .work_ms = clock->work_ms,
                         .holders = 1};
    if (clock->latest) {
        clock->latest->later = reading;
    }
    clock->latest = reading;
    clock->held_hash ^= pair_hash(reading->earlier, reading);
    runtime->run->world->stamp(runtime, reading);
    return reading;
}

Reading *clock_read_for_timer(Runtime *runtime) {
    return read_clock(runtime, 2 * ++runtime->clock.timer_starts);
}

Reading *clock_read_for_pass(Runtime *runtime) {
    return read_clock(runtime, 2 * runtime->clock.timer_starts + 1);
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

void clock_count_microtask(Runtime *runtime) {
    Clock *clock = &runtime->clock;
    clock->use.microtasks++;
    charge(clock, runtime->run->slow && clock->use.microtasks % SLOW_MICROTASKS_PER_MS == 0);
}

void clock_count_turn(Runtime *runtime) {
    if (++runtime->clock.turns == (runtime->run->skewed ? SKEWED_TURNS_PER_MS : TURNS_PER_MS)) {
        runtime->clock.turns = 0;
        runtime->clock.use.turns = true;
        charge(&runtime->clock, 1);
    }
}

static int64_t ideal_time_of(Moment moment) {
    return moment.from->ideal_ms + moment.plus_ms;
}

void clock_wait_until(Runtime *runtime, Moment expiry) {
    Clock *clock = &runtime->clock;
    int64_t now_ms = clock_ideal_ms(runtime);
    clock->ideal_ms = MAX(now_ms, ideal_time_of(expiry));
    clock->dates_read = clock->turns = 0;
    clock->skew_ms += runtime->run->skewed ? SKEW_PER_WAIT_MS : 0;
    runtime->run->world->wait_until(runtime, expiry);
}

void clock_note_fired(Runtime *runtime, Moment expiry) {
    runtime->clock.fired_ms = MAX(runtime->clock.fired_ms, ideal_time_of(expiry));
}

int64_t runtime_uptime_ms(Runtime *runtime) {
    Clock *clock = &runtime->clock;
    clock->use.dates = true;
    if (clock->dates_read < FREE_DATE_READINGS) {
        clock->dates_read++;
        charge(clock,
               runtime->run->skewed && clock->dates_read > 1 && clock->dates_read <= SLOW_READINGS);
    } else {
        charge(clock, runtime->run->skewed ? 2 : 1);
    }
    int64_t now_ms = clock_ideal_ms(runtime);
    now_ms = MAX(now_ms, clock->fired_ms);
    tally_note(&runtime->run->tally, (uint64_t)now_ms);
    return now_ms + (runtime->run->skewed ? SKEWED_START_MS + clock->skew_ms : 0);
}

int64_t runtime_date_now(Runtime *runtime) {
    return (runtime->run->skewed ? SKEWED_EPOCH_MS : EPOCH_MS) + runtime_uptime_ms(runtime);
}

uint64_t clock_hash(const Clock *clock) {
    int64_t recent_work_ms = clock->latest ? clock->work_ms - clock->latest->work_ms : 0;
    return clock->held_hash ^ HASH(clock->ideal_ms, recent_work_ms,
                                   MAX(clock->fired_ms, clock->ideal_ms), clock->dates_read,
                                   clock->owes_first_print);
}
