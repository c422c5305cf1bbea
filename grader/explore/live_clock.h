/* The live world's clock: real time, except that pauses, waits and declared work move it on instead
 * of passing, and that it stands still while libuv waits for the thread pool. */
#pragma once

#include "loop/state.h"

typedef struct {
    GRand *random; // borrowed
    int64_t now_ns;
    uint64_t looked_at; // uv_hrtime() when now_ns was right
    int64_t paid_ns;    // real time that this turn of the loop may still take for free
    int64_t work_ms;    // the declared work that now_ns includes
} LiveClock;

void live_clock_start(LiveClock *clock, const Runtime *runtime);
/* Whole milliseconds, after a small random pause now and then. */
int64_t live_clock_read(LiveClock *clock, const Runtime *runtime);
void live_clock_skip_to(LiveClock *clock, const Runtime *runtime, int64_t ms);

/* Turns of the loop are charged as work, so their usual time must not count twice. */
void live_clock_begin_turn(LiveClock *clock);

/* The time from one of these to the other does not count. */
void live_clock_stop(LiveClock *clock, const Runtime *runtime);
void live_clock_resume(LiveClock *clock);
