/* What a compiled exercise may take from outside itself. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Fails if the shared object `object` needs a function that does not exist, or one whose effect a
 * run could not repeat. `source` is the file in `folder` that it was compiled from. */
bool imports_check(const char *object, const char *folder, const char *source, GError **error);
