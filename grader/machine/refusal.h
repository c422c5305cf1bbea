/* Giving up on an exercise from inside a run. */
#pragma once

#include <glib.h>

/* Ends the run, or the loading, by a long jump: the exercise has no key. The message gives the
 * reason and a cure. Nothing in the program can catch this. */
G_GNUC_NORETURN void refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* For a signal handler: outside a run, this returns. */
void refuse_if_running(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The reason for the last refusal, and a cure. Static. */
const char *run_refusal(void);

/* `handler` makes the long jump, and returns only if there is no run to end. */
void refusal_set_handler(void (*handler)(void));
