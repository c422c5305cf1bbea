/* What a run counts for the search's sake. No rule of Node's reads it. */
#pragma once

#include "loop/world.h"
#include "machine/hash.h"

typedef struct {
    uint64_t history; // of the callbacks run and the values read: it fixes the program's state
    uint32_t serials; // given to tasks and handles, so they are the same on equal histories
    int callbacks, drains;
    int races;                  // questions that the world could have answered either way
    int turn_bound;             // no run with this history has needed more turns of the loop
    int64_t last_date_ms;       // the ideal time at which the date was last read
    unsigned states_passed;     // of those that the search remembers
    int laps, lapping_callback; // see laps.h
    struct {
        int next, gap;     // in callbacks
    } samples[REST_KINDS]; // when the search looks next for a state that repeats
} Tally;

/* The program has learnt something, which `value` stands for. */
static inline void tally_note(Tally *tally, uint64_t value) {
    tally->history = hash_add(tally->history, value);
}
