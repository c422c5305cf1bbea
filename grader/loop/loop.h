/* The event loop. */
#pragma once

#include "loop/clock.h"

G_GNUC_NORETURN void loop_run(Runtime *runtime);

/* Whether the poll phase has no reason to return until I/O finishes or a timer is due. */
bool loop_would_block(const Runtime *runtime);
/* The same, but for mail that is about to arrive. */
bool loop_is_idle(const Runtime *runtime);
/* Whether the script is an ES module that a trip to the thread pool brings. */
bool loop_reads_script(const Runtime *runtime);

/* The parts of the loop, each in the file of its queue. */

void timers_run_due(Runtime *runtime);
void immediates_run_batch(Runtime *runtime);
G_GNUC_NORETURN void exit_naturally(Runtime *runtime);

/* For wrong rules: these run the pending 1 ms timers, or immediates, now. `after_each` may be NULL.
 */
void timers_run_shortest(Runtime *runtime, void (*after_each)(Runtime *runtime, Outcome outcome));
void immediates_run_early(Runtime *runtime);
/* For a wrong rule too: runs the loop from inside a callback. Fails if it has nothing to do. */
bool loop_run_nested(Runtime *runtime);
