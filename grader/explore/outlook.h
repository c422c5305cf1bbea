/* All that a run's future depends on, without how it got there or how late it is. It is a
 * fingerprint of the whole heap, less the bookkeeping that outlook.c names.
 *
 * A new field needs no mention there, with one exception. The ideal clock is left out, so a field
 * that holds a time on that clock must be turned into an age. */
#pragma once

#include "explore/steered.h"

/* Call this before the first choice of a search, and fingerprint_end() after its last run. */
void outlook_begin(Runtime *runtime);

typedef struct {
    Place place;
    bool with_turns; // towards the next millisecond that turns are charged
} Viewpoint;

/* It leaves out what is compared rather than hashed: the zone, the meter and each request's
 * `polls`. */
Fingerprint outlook_of(const Runtime *runtime, Viewpoint from);

/* For a world with no clock, while no list of timers is being run. `pass` is the reading of the
 * timers phase, or NULL in another. */
Fingerprint outlook_without_time(const Runtime *runtime, const Reading *pass, Place place);

/* A quick stand-in: the run's history, and the little that may differ between two runs with one
 * history. Where it is equal, so is the outlook. tests/explore/merging_test.c checks that. */
uint64_t outlook_by_history(const Runtime *runtime, Viewpoint from);

/* A copy of the zone that names each reading by its place among those held. The caller frees it. */
Zone *outlook_zone(const Runtime *runtime);
