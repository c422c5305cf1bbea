/* One run of the steered world, along given choices. A replay string lists them, separated by dots.
 * "1x40" is 1 forty times, and zeros at the end are left out. "0n40" ends with a state that
 * has repeated, after 40 callbacks. */
#pragma once

#include "loop/run.h"

/* `cycle_end` is 0 unless a state has repeated. The caller frees the string. */
char *replay_string(const int *choices, size_t count, int cycle_end);

typedef struct {
    RunStatus status;
    bool fits;    // the string is well formed, and the run had room for each of its choices
    Order *order; // after RUN_ENDED and RUN_CUT_SHORT, else NULL; the caller owns it
} Replayed;

/* With a NULL `replay`, everything happens as late as it can. The order has a trace if `traced`. */
Replayed replay_run(Runtime *runtime, const char *replay, Conditions conditions, bool traced);
