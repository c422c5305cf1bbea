/* The states that a search has been through. There are two ways to know one again. A program's own
 * state follows from its history, so two runs with one history differ only in their timers, their
 * I/O and what is known of the clock: that is quick to compare. Runs with different histories may
 * still have the same outlook, which takes longer to find out. */
#pragma once

#include "explore/steered.h"

typedef struct Seen Seen;

Seen *seen_new(void);
/* After the search has given up its forks. */
void seen_free(Seen *seen);

/* The run is about to fork. */
void seen_note_fork(Seen *seen, Runtime *runtime);
/* A run has ended. */
void seen_note_end(Seen *seen, const Runtime *runtime);

typedef enum {
    STATE_NEW,      // as far as is known; it may be remembered
    STATE_COVERED,  // one that has been searched to its end could do all that this one can
    STATE_REPEATED, // this very run has been in it before, so it can go on for ever
} Novelty;

Novelty seen_at_question(Seen *seen, Runtime *runtime, Place place, bool at_choice);
Novelty seen_at_rest(Seen *seen, Runtime *runtime, Rest rest);

/* A search must then stop: it could not go on in reasonable memory, or would miss orders. */
bool seen_gives_up(const Seen *seen);
