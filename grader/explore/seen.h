/* The states that a search has been through. A program's own state follows from its history, so
 * two runs with one history differ only in their timers, their I/O and what is known of the clock.
 */
#pragma once

#include "explore/steered.h"

typedef struct Seen Seen;

Seen *seen_new(void);
void seen_free(Seen *seen);

/* Whether an earlier state could do all that this one can. If not, it may be remembered. */
bool seen_covers(Seen *seen, Runtime *runtime, Place place, bool at_choice);

/* A search must then stop: it could not go on in reasonable memory or time. */
bool seen_is_full(const Seen *seen);

/* A run has ended. */
void seen_note_end(Seen *seen, const Runtime *runtime);
