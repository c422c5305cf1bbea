/* One run of the steered world, along given choices. A replay string lists them, separated by dots.
 * "1x40" is 1 forty times, and zeros at the end are left out. */
#pragma once

#include "loop/run.h"

/* The caller frees it. */
char *replay_string(const int *choices, size_t count);

typedef struct {
    RunStatus status;
    bool fits;    // the string is well formed, and the run had room for each of its choices
    Order *order; // after RUN_ENDED and RUN_CUT_SHORT, else NULL; the caller owns it
} Replayed;

/* With a NULL `replay`, everything happens as late as it can. The order has a trace if `traced`. */
Replayed replay_run(Runtime *runtime, const char *replay, Conditions conditions, bool traced);
