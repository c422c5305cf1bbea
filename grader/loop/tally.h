/* What a run counts for the search's sake. No rule of Node's reads it. */
#pragma once

#include "machine/hash.h"

typedef struct {
    uint64_t history; // of the callbacks run and the values read: it fixes the program's state
    uint32_t serials; // given to tasks and handles, so they are the same on equal histories
    int callbacks;
    int races;      // questions that the world could have answered either way
    int turn_bound; // no run with this history has needed more turns of the loop
} Tally;

/* The program has learnt something, which `value` stands for. */
static inline void tally_note(Tally *tally, uint64_t value) {
    tally->history = hash_add(tally->history, value);
}
