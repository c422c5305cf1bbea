/* A handout with a copy for each student, or for each paper. */
#pragma once

#include "cli/handout/dealing.h"
#include "cli/handout/programs.h"

/* Borrows all its fields. */
typedef struct {
    const char *course, *out;
    DealKind kind;
    const Dealing *dealing;
    const GArray *chosen; // of guint: the indexes of the exercises, which have been dealt
    CopyOptions options;
    bool prefer_c;
} Copies;

/* Writes the folders and print.html, the marking sheet and the course's record, and says so. */
bool copies_write(const Copies *copies, GError **error);
