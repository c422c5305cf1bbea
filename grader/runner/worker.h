/* The worker: the process in which a scenario runs. */
#pragma once

#include <glib.h>

/* The program's only argument when it is to be one. */
#define WORKER_ARGUMENT "--sandbox-worker"

/* No search of a student's code goes further. */
enum { TRIAL_SCHEDULES = 100000 };

/* Reads one request, enters the sandbox, and replies. */
G_GNUC_NORETURN void worker_main(void);
