/* The shipped course, as the benchmarks use it. */
#pragma once

#include "runner/runner.h"

/* Of KeyJob, each with its teaching key. Made once, and never freed. */
const GArray *shipped_keys(void);

bool key_may_never_end(const Key *key);

/* Copies the exercise into `course`/exercises. */
void copy_exercise(const Exercise *exercise, const char *course);
