/* A world supplies the three things that differ between two runs: what the clock reads, how long
 * the loop waits, and which I/O has finished. Its functions find it at runtime->run->world. */
#pragma once

#include "loop/clock.h"

/* Where in the scheduler a question is asked, if nothing else on the stack bears on the future:
 * two runs with equal places and fingerprints go on alike. */
typedef uint64_t Place;
enum { NOWHERE = 0 };

typedef struct {
    /* A run begins. The heap is as it was after loading. */
    void (*begin)(Runtime *runtime);

    /* The clock has just been read; and, unless it is NULL, a reading is about to be freed. */
    void (*stamp)(Runtime *runtime, Reading *reading);
    void (*forget)(Runtime *runtime, const Reading *reading);
    bool (*not_after)(Runtime *runtime, Moment left, Moment right, Place place);
    /* The ideal clock has moved on already. */
    void (*wait_until)(Runtime *runtime, Moment expiry);

    /* From 0 to count - 1, for the few other things that vary. */
    int (*choose)(Runtime *runtime, int count);

    /* Calls pool_begin_poll, pool_deliver for what has finished, and the rest of a turn's phases
     * from loop.h. */
    void (*poll_check_close)(Runtime *runtime);
} World;

/* `not_after` for a world that puts a number in each reading. */
static inline bool world_compare_numbers(Runtime *runtime G_GNUC_UNUSED, Moment left, Moment right,
                                         Place place G_GNUC_UNUSED) {
    return left.from->real_ms + left.plus_ms <= right.from->real_ms + right.plus_ms;
}
