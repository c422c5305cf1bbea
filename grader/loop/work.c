#include "loop/state.h"

enum { NS_PER_MS = 1000000, PS_PER_NS = 1000 };
enum { FIRST_PRINT_COSTS = 4, FIRST_PRINT_STEP_MS = 4 };
enum { SKEWED_TURNS_PER_MS = 137, BRISK_TURNS_PER_MS = 2000 };

/* Code that takes this long at the very worst takes about a millisecond, which the lag covers. */
enum { FREE_MS = 10 };

/* What each takes on Node: at best when compiled, on a fast machine; at worst when not, on a slow
 * one. V8 can do without most allocations. */
static const struct {
    int64_t least_ps, most_ps;
} COSTS[] = {
    [EFFORT_STEP] = {100, 30000},      [EFFORT_BARE_TURN] = {200, 3000},
    [EFFORT_ALLOCATION] = {0, 100000}, [EFFORT_BYTE] = {0, 4000},
    [EFFORT_ELEMENT] = {0, 4000},      [EFFORT_MICROTASK] = {10000, 300000},
};

/* Far from overflow, however they add up. */
static int64_t bounded_ms(int64_t ms) {
    return CLAMP(ms, 0, INT32_MAX);
}

void runtime_count(Runtime *runtime, Effort effort, int64_t count) {
    static const int64_t MOST_COUNT = INT64_C(1) << 44;
    Meter *meter = &runtime->clock.meter;
    count = MIN(count, MOST_COUNT);
    meter->least_ns += count * COSTS[effort].least_ps / PS_PER_NS;
    meter->most_ns += count * COSTS[effort].most_ps / PS_PER_NS;
}

static void settle_meter(Runtime *runtime) {
    Meter *meter = &runtime->clock.meter;
    int64_t least_ms = meter->least_ns / NS_PER_MS;
    int64_t most_ms = MAX(meter->most_ns / NS_PER_MS - FREE_MS, 0);
    if (least_ms > 0 || most_ms > 0) {
        meter->least_ns -= least_ms * NS_PER_MS;
        meter->most_ns -= most_ms * NS_PER_MS;
        runtime->clock.use.computes = true;
        clock_advance(runtime, bounded_ms(least_ms), bounded_ms(most_ms - least_ms));
    }
}

Duration work_owed(const Runtime *runtime) {
    const Clock *clock = &runtime->clock;
    int print_ms = clock->owes_first_print ? FIRST_PRINT_STEP_MS * (FIRST_PRINT_COSTS - 1) : 0;
    int64_t least_ms = clock->meter.least_ns / NS_PER_MS;
    int64_t most_ms = MAX(clock->meter.most_ns / NS_PER_MS - FREE_MS, least_ms);
    return (Duration){(int)bounded_ms(least_ms), (int)bounded_ms(most_ms + print_ms)};
}

void work_settle(Runtime *runtime) {
    if (runtime->clock.owes_first_print) {
        runtime->clock.owes_first_print = false;
        int cost_ms =
            FIRST_PRINT_STEP_MS * choose_number(runtime, CHOICE_FIRST_PRINT, FIRST_PRINT_COSTS);
        clock_advance(runtime, cost_ms, 0);
        tracer_note_slow_print(runtime, cost_ms);
    }
    settle_meter(runtime);
}

void work_begin_afresh(Runtime *runtime) {
    settle_meter(runtime);
    runtime->clock.meter = (Meter){0};
}

void runtime_work_between(Runtime *runtime, int64_t least_ms, int64_t most_ms) {
    clock_advance(runtime, bounded_ms(least_ms), bounded_ms(most_ms - least_ms));
    runtime->clock.skew_ms += runtime->run->skewed && least_ms > 0;
    runtime->thread.is_hard_to_stop |= most_ms > least_ms && !runtime_is_main(runtime);
}

void runtime_work(Runtime *runtime, int64_t ms) {
    runtime_work_between(runtime, ms, ms);
}

static int turns_per_ms(const Run *run) {
    if (run->pace == PACE_BRISK) {
        return BRISK_TURNS_PER_MS;
    }
    return run->skewed ? SKEWED_TURNS_PER_MS : TURNS_PER_MS;
}

void work_count_turn(Runtime *runtime) {
    if (++runtime->clock.turns == turns_per_ms(runtime->run)) {
        runtime->clock.turns = 0;
        runtime->clock.use.turns = true;
        work_begin_afresh(runtime);
        clock_advance(runtime, 1, 0);
    }
}
