/* How a trace tells the ticks and timers of Node's own code from the program's. */
#pragma once

#include "key/trace.h"

#define PROGRAM_TICK "process.nextTick"
/* The call of a timer that the program did not set, and of a tick of Node's that emits no event.
 * Any other tick of Node's has the event for its call. */
#define OWN_TASK "internal"

static inline bool is_own_task(const TraceTask *task) {
    return g_str_equal(task->call, OWN_TASK);
}

static inline bool is_own_tick(const TraceTask *task) {
    return task->kind == TASK_TICK && !g_str_equal(task->call, PROGRAM_TICK);
}
