/* What holds the thread, and for how long. Every cost comes from a count, never from this machine's
 * clock, so a key is the same everywhere. */
#pragma once

#include "loop/runtime.h"

enum { TURNS_PER_MS = 100 };

/* The time that the program's own code has taken, and that is not on the clock yet. */
typedef struct {
    int64_t least_ns, most_ns;
} Meter;

Duration work_owed(const Runtime *runtime);
/* Puts on the clock what is owed. How long the first print took may be a choice. */
void work_settle(Runtime *runtime);
/* The thread has paused, or has been charged for more than it did: its code may again run for a
 * moment for free. */
void work_begin_afresh(Runtime *runtime);

void work_count_turn(Runtime *runtime);
