/* Compiling a C exercise. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Compiles `source`, which is in `folder`, to the shared object `object` with $CC. `scratch` is a
 * folder for the headers. A problem carries the compiler's message. */
bool compile_exercise(const char *folder, const char *source, const char *scratch,
                      const char *object, GError **error);
