/* The process's events: its exit, and the errors that nothing caught. */
#pragma once

#include "native/callbacks.h"

/* Makes `process`. Once, while the program is being loaded. */
void process_init(void);

/* What a callback's completion means to the runtime. What it threw goes to the uncaughtException
 * listeners; if there are none, the run ends here as a crash. */
Outcome process_finish_callback(Completion completion);

Outcome process_report_rejection(const char *reason, int line);
Outcome process_report_handled(void *promise);

/* For the runtime's Program. */
Outcome process_emit_before_exit(void *unused);
Outcome process_emit_exit(void *unused);
