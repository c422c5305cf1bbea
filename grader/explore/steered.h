/* The steered world. It keeps the clock's readings unknown, and asks its driver only when the lag
 * model allows more than one answer. Option 0 is the one by which things happen soonest. */
#pragma once

#include "explore/zone.h"
#include "loop/state.h"

/* A driver embeds one as its first field. */
typedef struct {
    World world;
    /* The tally's `races` counts the earlier picks. */
    int (*pick)(Runtime *runtime, Choice choice);
    /* May be NULL. The run has come to a place where it might be one that was seen before. */
    void (*visit)(Runtime *runtime, Place place, bool at_choice);
} Steering;

/* The value for `world`. */
World steered_world(void);

const Zone *steered_zone(const Runtime *runtime);

/* Leaves what is known of the clock out of the next fingerprint. Returns a hash of the part that
 * the zone does not hold. */
uint64_t steered_skip_zone(const Runtime *runtime);

/* For steered_poll.c. */
int steered_pick(Runtime *runtime, Choice choice);
void steered_visit(Runtime *runtime, Place place, bool at_choice);
bool steered_could_be_past(Runtime *runtime, Moment moment);
void steered_assume_past(Runtime *runtime, Moment moment);
Request *steered_next_finished(Runtime *runtime);
