/* Tidying a newly recorded trace. */
#pragma once

#include "key/trace.h"

/* Puts the tasks in order of `ranks`, which has one for each. Ties keep their order. */
void trace_sort_tasks(Trace *trace, const int *ranks);

/* Leaves out the silent ticks and the unfired timers of Node's own code, of which a socket or a
 * stream has dozens. A tick stays if what it queues would seem to come from another callback. */
void trace_hide_plumbing(Trace *trace);

/* Shortens a long trace: leaves out the middle of each silent stretch, then cuts off the end. */
/* With `keeps_io`, each step of I/O and each race stays. */
void trace_fold(Trace *trace, bool keeps_io);
