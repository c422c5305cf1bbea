/* Compiling a C exercise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Compiles `source`, which is in `folder`, to the shared object `object` with $CC. `scratch` is a
 * folder for the headers. A problem carries the compiler's message. */
bool compile_exercise(const char *folder, const char *source, const char *scratch,
                      const char *object, GError **error);

/* The files that the compiler read when it was last given `scratch`; a relative one is in the
 * source's folder. NULL if it did not say. The caller frees them with g_strfreev. */
char **compile_includes(const char *scratch);

/* A text that changes with the compiler that $CC leads to, and with where that looks for headers.
 * It starts no process. The caller frees it. */
char *compiler_identity(void);
