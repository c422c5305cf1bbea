/* The parts of a code exercise: its scenarios and its reference. */
#pragma once

#include "course/exercise.h"

/* Whether the file at this path of an exercise is a scenario. */
bool is_scenario(const char *path);

/* Their paths, the open ones first; or the starter's, if there are no tests. For g_strfreev. Fails
 * where a slip in a name would leave scenarios out, or in the open. */
char **scenarios_of(const Exercise *exercise, GError **error);

/* A variant's own, or else the one in solutions/reference. The caller frees the text. */
char *reference_read(const Exercise *exercise, GError **error);
