/* The copy of an exercise that a run works in. */
#pragma once

#include "course/exercise.h"

/* Copies the exercise's files into `folder`, which exists. */
bool exercise_copy(const Exercise *exercise, const char *folder, GError **error);
