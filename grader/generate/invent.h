/* A program from nothing, made to tell some misconceptions from the truth. */
#pragma once

#include "generate/candidate.h"

enum { FEWEST_LINES = 2, MOST_LINES = 30, ANY_LINES = 0 };

/* Borrows its fields. */
typedef struct {
    const char *const *catches; // the ids of misconceptions
    guint lines;                // that it prints, or ANY_LINES
    bool races;                 // it has a few orders, and not just one
    bool languages[LANGUAGES];
    guint32 seed;
    Settings *settings; // that it will be graded by
} Commission;

/* The caller owns the result, which has had its trial. A problem says what to ask for instead. */
Candidate *invent(Commission commission, GError **error);
