/* The students' copies of the programs. */
#pragma once

#include "cli/handout/files.h"
#include "course/exercise.h"

typedef struct {
    bool keep_comments;
    bool no_cache;
} CopyOptions;

/* Adds exercises/NAME/ for each of `exercises`: its sources without comments, and the data files
 * that it needs. Fails if a copy would not print what its original does. */
bool handout_add_programs(GTree *files, const GPtrArray *exercises, CopyOptions options,
                          GError **error);

/* The text of one of the exercise's files as it was added; borrowed, and NUL-terminated. */
const char *handout_program_text(GTree *files, const Exercise *exercise, const char *file);
