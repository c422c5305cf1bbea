/* A world answers the questions on which two runs may differ: what the clock reads, which I/O has
 * finished, and how a choice goes. It runs no callback. Its functions find it at
 * runtime->run->world. */
#pragma once

#include "loop/choice.h"
#include "loop/clock.h"
#include "loop/pool.h"

typedef enum { BEFORE_POLL, BEFORE_TICK, BEFORE_JOB, REST_KINDS } Rest;

typedef struct {
    /* A thread begins. For the main one, the heap is as it was after loading. */
    void (*begin)(Runtime *runtime);
    /* It goes on after another has run. This may be NULL. */
    void (*resume)(Runtime *runtime);

    /* The clock has just been read; and, unless it is NULL, a reading is about to be freed. */
    void (*stamp)(Runtime *runtime, Reading *reading);
    void (*forget)(Runtime *runtime, const Reading *reading);
    bool (*not_after)(Runtime *runtime, Moment left, Moment right, Place place);
    /* Only in a world with no clock, where any list of timers may be next, or none. */
    struct TimerList *(*any_due_list)(Runtime *runtime, const Reading *now, Place place);
    /* The real clock moves on to `expiry` at least. The ideal one has moved on already. */
    void (*wait_until)(Runtime *runtime, Moment expiry);

    int (*choose)(Runtime *runtime, Choice choice);

    /* The thread is between two callbacks, at a point that any run without end keeps passing. It
     * may be NULL. */
    void (*rest)(Runtime *runtime, Rest rest);

    /* A poll phase has begun. It may be NULL. */
    void (*begin_poll)(Runtime *runtime);
    /* A request that has made its last trip, or NULL once no more will in this poll phase. */
    Request *(*next_finished)(Runtime *runtime);

    /* Real sockets, as io/wire.h has it. It may be NULL. */
    const struct Carrier *carrier;
} World;

/* `not_after` for a world that puts a number in each reading. */
static inline bool world_compare_numbers(Runtime *runtime G_GNUC_UNUSED, Moment left, Moment right,
                                         Place place G_GNUC_UNUSED) {
    return left.from->real_ms + left.plus_ms <= right.from->real_ms + right.plus_ms;
}
