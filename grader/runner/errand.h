/* One piece of work on a loaded exercise, in a child process. */
#pragma once

#include "course/exercise.h"
#include "loop/run.h"

/* Runs in the child. Its result, which it need not free, goes to the parent. */
typedef cJSON *ErrandWork(Runtime *runtime, Conditions conditions, const void *data,
                          GError **error);

/* The caller owns the result. A problem names the exercise's source. */
cJSON *errand_run(const Exercise *exercise, ErrandWork *work, const void *data, GError **error);
