/* Time in a run. The runtime keeps the ideal clock, which moves only by declared work and by
 * waits. What the real clock reads is the world's business, so a Reading is never looked at, only
 * compared. docs/lag-model.md has the rules. */
#pragma once

#include "loop/runtime.h"

enum { TURNS_PER_MS = 100, SLOW_MICROTASKS_PER_MS = 5000 };

/* One look at the real clock. It lasts while it has holders. */
typedef struct Reading {
    struct Reading *earlier, *later; // the nearest ones that are still held
    int64_t rank;                    // grows with time, and is the same on equal histories
    int64_t ideal_ms, work_ms;       // the clock's, at the time
    int64_t real_ms;                 // for a world that has a number for it
    int holders;
} Reading;

typedef struct {
    const Reading *from;
    int64_t plus_ms;
} Moment;

typedef struct {
    bool dates;     // the program has read the date
    bool turns;     // turns of the loop have been charged as work
    int workings;   // how often work was declared: an engine does so each 2 million turns of a loop
    int microtasks; // ticks and jobs, which take no time except in a slow run
} ClockUse;

typedef struct {
    int64_t ideal_ms;
    int64_t work_ms;       // the part of ideal_ms that is declared work
    int64_t fired_ms;      // the latest ideal expiry of a timer that has fired
    int64_t skew_ms;       // added to dates in a skewed run
    int dates_read, turns; // since the last wait
    bool owes_first_print;
    ClockUse use;

    Reading *latest;
    int64_t timer_starts;
    uint64_t held_hash;
} Clock;

/* The caller holds the result of each. Only one reading for a timers pass is held at a time. */
Reading *clock_read_for_timer(Runtime *runtime);
Reading *clock_read_for_pass(Runtime *runtime);
Reading *reading_hold(Reading *reading);
void reading_drop(Runtime *runtime, Reading *reading);

/* The ideal clock. Asking settles how long the first print took, which may be a choice. */
int64_t clock_ideal_ms(Runtime *runtime);
void clock_count_microtask(Runtime *runtime);
void clock_count_turn(Runtime *runtime);
void clock_wait_until(Runtime *runtime, Moment expiry);
void clock_note_fired(Runtime *runtime, Moment expiry);

/* Of all that the future depends on, except the count of turns. */
uint64_t clock_hash(const Clock *clock);
