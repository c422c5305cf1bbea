/* For each misconception, small programs that tell it from the truth: where a search starts. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *id;
    const char *sketches[4]; // as text, up to a NULL; see sketch.h
    const char *beyond;      // in place of those: what it takes that no sketch has; else NULL
    bool needs_race;         // it leads only to legal orders, so the student must give them all
    bool needs_javascript;
    bool needs_module;
} Motif;

/* NULL if the id is unknown. */
const Motif *motif_named(const char *id);
