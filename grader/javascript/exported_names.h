/* The names that an ES module can import from a CommonJS file. Node finds them in its text, without
 * running it. */
#pragma once

#include <glib.h>

/* For g_strfreev. NULL if the file passes another's exports on, or defines some as properties. */
char **exported_names(const char *source);
