/* Tidying a newly recorded trace. */
#pragma once

#include "key/trace.h"

/* Puts the tasks in order of `ranks`, which has one for each. Ties keep their order. */
void trace_sort_tasks(Trace *trace, const int *ranks);

/* Shortens a long trace: leaves out the middle of each silent stretch, then cuts off the end. */
void trace_fold(Trace *trace);
