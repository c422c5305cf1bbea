/* The schedule that shows a failure best. */
#pragma once

#include "loop/run.h"

/* The replay string of a run that prints one of `wanted`. It has the fewest departures, which are
 * choices by which something does not happen as soon as it can; and of such runs, the fewest
 * callbacks, and then the earliest last departure. NULL if a bounded search finds none. The caller
 * frees it. */
char *shortest_schedule(Runtime *runtime, Conditions conditions, const GPtrArray *wanted);
