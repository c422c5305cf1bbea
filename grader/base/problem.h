/* Problems that a user can cause travel as a GError whose message is ready to show: it names the
 * file, the cause and the cure. A broken invariant is a g_assert instead. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PROBLEM (problem_quark())
GQuark problem_quark(void);

/* Sets *error, which the caller then owns. Returns false, for `return problem(...)`. */
bool problem(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
