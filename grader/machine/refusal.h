/* Giving up on an exercise from inside a run. */
#pragma once

#include <glib.h>

/* Ends the run, or the loading, by a long jump: the exercise has no key. The message gives the
 * reason and a cure. Nothing in the program can catch this. */
G_GNUC_NORETURN void refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);
