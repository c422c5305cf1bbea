/* Scratch folders, and the copy of an exercise that a run works in. */
#pragma once

#include "course/exercise.h"

/* The absolute path of a new folder. Ctrl-C is held back until it has been freed. */
typedef char Scratch;

Scratch *scratch_new(GError **error);
/* Removes the folder, with all that is in it. */
void scratch_free(Scratch *scratch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Copies the exercise's files into `folder`, which exists. */
bool exercise_copy(const Exercise *exercise, const char *folder, GError **error);
