/* The students' copies of the programs. */
#pragma once

#include "cli/handout/files.h"
#include "runner/runner.h"

typedef struct {
    bool keep_comments;
    bool no_cache;
} CopyOptions;

/* An exercise as it is handed out. */
typedef struct {
    const Exercise *exercise;
    Key *key;     // owned; NULL if it has none. Its `files` are those of the students' copy
    GTree *files; // owned: exercises/NAME/, with the sources and the files that they open
} HandedOut;

/* Of HandedOut: one for each of `exercises`, without its comments. Fails if a copy would not print
 * what its original does. Records the choices of `ask: which` in the course. The caller unrefs
 * the result. */
GArray *handout_copy_programs(const GPtrArray *exercises, CopyOptions options, GError **error);

/* The text of one of the exercise's files as it was added; borrowed, and NUL-terminated. */
const char *handout_program_text(GTree *files, const Exercise *exercise, const char *file);
