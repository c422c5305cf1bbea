/* The steered world. It keeps the clock's readings unknown, and asks its driver only when the lag
 * model allows more than one answer. Option 0 is the one by which things happen soonest. */
#pragma once

#include "explore/zone.h"
#include "loop/state.h"

/* A driver embeds one as its first field. */
typedef struct {
    World world;
    /* From 0 to count - 1. runtime->run->races counts the earlier picks. With `late_first`, the
     * last option is likely to make the others redundant. */
    int (*pick)(Runtime *runtime, int count, bool late_first);
    /* May be NULL. The run has come to a place where it might be one that was seen before. */
    void (*visit)(Runtime *runtime, Place place, bool at_choice);
} Steering;

/* The value for `world`. */
World steered_world(void);

const Zone *steered_zone(const Runtime *runtime);

/* For steered_poll.c. */
int steered_pick(Runtime *runtime, int count, bool late_first);
void steered_visit(Runtime *runtime, Place place, bool at_choice);
bool steered_could_be_past(Runtime *runtime, Moment moment);
void steered_assume_past(Runtime *runtime, Moment moment);
void steered_poll_check_close(Runtime *runtime);
