/* Rejected promises that have no handler, reported at the end of a drain. */
#pragma once

#include "loop/task.h"

typedef struct Rejection Rejection;

/* A promise was rejected and has no handler. If it still has none when the drain ends, `unhandled`
 * runs: it emits unhandledRejection, or crashes. The runtime owns the result. */
Rejection *rejection_track(Runtime *runtime, Callback unhandled);

/* That promise got its first handler. If it has been reported, `handled_late` will run, to emit
 * rejectionHandled. The Rejection may not be used again. */
void rejection_handled(Runtime *runtime, Rejection *rejection, Callback handled_late);
