/* The pool's threads take trips from one queue, and each further trip of a call joins its tail.
 * Callbacks come in the order in which the last trips finish. */
#pragma once

#include "loop/pool.h"

/* As in libuv, the size is read when the pool is first used. */
void pool_fix_size(Runtime *runtime);
void pool_enqueue(Runtime *runtime, Request *request);

/* Whether one of the calls that are ahead of it has to finish first. */
bool pool_is_behind_others(const Runtime *runtime, const Request *request);
/* Whether jobs may hold every thread while a trip of this call waits. */
bool pool_may_keep_waiting(const Runtime *runtime, const Request *request);
