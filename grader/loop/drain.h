/* The drain, which follows the main script and each callback of the loop, and its parts. What is
 * queued during a drain runs in that drain. */
#pragma once

#include "loop/runtime.h"

/* THREW: a tick or a rejection listener threw, and the rest waits for the next drain. */
Outcome drain(Runtime *runtime);
/* Node skips the drain after a callback that threw. */
void drain_after(Runtime *runtime, Outcome outcome);
/* What a handled throw has stranded runs if one of Node's own tasks happens to come in the poll.
 * If that throws again, another such task may follow. */
void drain_by_chance(Runtime *runtime);
/* Between two timers, or two immediates, of one phase. */
Outcome drain_between(Runtime *runtime);

Outcome ticks_run_all(Runtime *runtime);
bool jobs_are_waiting(const Runtime *runtime);
void jobs_run_one(Runtime *runtime);
void jobs_run_all(Runtime *runtime);
bool rejections_are_waiting(const Runtime *runtime);
Outcome rejections_report(Runtime *runtime);
