/* Getting an exercise ready to run. */
#pragma once

#include "course/exercise.h"
#include "loop/run.h"

/* The file that keys, traces and replay strings refer to: of twins, the JavaScript one if this
 * build can run it. NULL if the exercise cannot be run at all. Borrowed from the exercise. */
const char *main_source(const Exercise *exercise, GError **error);

/* In a child process: copies the exercise into `scratch`, goes there, and loads `source`. */
Runtime *load_exercise(const Exercise *exercise, const char *source, const char *scratch,
                       GError **error);

/* Node's own rules, with the exercise's settings. */
Conditions conditions_of(const Exercise *exercise);

/* Sets *error to `cause`, with the name of `source` in front unless it is there already. */
void name_problem(const GError *cause, const char *source, GError **error);
