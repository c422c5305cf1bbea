#include "explore/live_clock.h"

#include <uv.h>

enum { NS_PER_MS = 1000000, PAUSE_ONE_IN = 3 };

static int64_t random_fraction_ns(LiveClock *clock) {
    return g_rand_int_range(clock->random, 0, NS_PER_MS);
}

void live_clock_start(LiveClock *clock, const Runtime *runtime) {
    clock->now_ns = runtime->run->lag_ms > 0 ? random_fraction_ns(clock) : 0;
    clock->work_ms = clock->paid_ns = 0;
    live_clock_resume(clock);
}

void live_clock_begin_turn(LiveClock *clock) {
    clock->paid_ns = NS_PER_MS / TURNS_PER_MS;
}

void live_clock_resume(LiveClock *clock) {
    clock->looked_at = uv_hrtime();
}

/* Work stands for the real time that the program spent on it. */
void live_clock_stop(LiveClock *clock, const Runtime *runtime) {
    uint64_t then = clock->looked_at;
    live_clock_resume(clock);
    int64_t work_ms = runtime->clock.work_ms - clock->work_ms;
    int64_t passed_ns = (int64_t)(clock->looked_at - then);
    int64_t free_ns = MIN(passed_ns, clock->paid_ns);
    clock->paid_ns -= free_ns;
    bool was_charged = work_ms > 0 || runtime->clock.use.computes;
    clock->now_ns += was_charged ? work_ms * NS_PER_MS : passed_ns - free_ns;
    clock->work_ms += work_ms;
}

int64_t live_clock_read(LiveClock *clock, const Runtime *runtime) {
    live_clock_stop(clock, runtime);
    if (g_rand_int_range(clock->random, 0, PAUSE_ONE_IN) == 0) {
        int64_t paused_ns = clock->now_ns + random_fraction_ns(clock);
        int64_t half_ms_short_of_a_stall = clock_latest_ms(runtime) * NS_PER_MS + NS_PER_MS / 2;
        clock->now_ns = paused_ns < half_ms_short_of_a_stall ? paused_ns : clock->now_ns;
    }
    return clock->now_ns / NS_PER_MS;
}

void live_clock_skip_to(LiveClock *clock, const Runtime *runtime, int64_t ms) {
    live_clock_stop(clock, runtime);
    ms = MAX(ms, runtime->clock.ideal_ms);
    if (runtime->clock.limit) { // how long it takes is open: the ends are the likeliest to matter
        double share = CLAMP(g_rand_double_range(clock->random, -0.5, 1.5), 0, 1);
        ms += (int64_t)(share * (double)MAX(clock_latest_ms(runtime) - ms, 0));
    }
    clock->now_ns = MAX(clock->now_ns, ms * NS_PER_MS);
}
