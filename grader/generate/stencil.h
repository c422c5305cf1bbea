/* A stencil is an exercise's program with no comments, and with a placeholder for each label. A
 * label is a string, or a number, that can be changed without changing anything else in the key. */
#pragma once

#include "generate/candidate.h"

/* Owns all its fields. */
typedef struct {
    const char *names[LANGUAGES]; // of its sources; interned, and NULL where it has none
    char *sources[LANGUAGES];
    GPtrArray *labels; // of char *: what each placeholder has replaced
    Key *key;          // whose lines hold placeholders
} Stencil;

/* `original` has had its trial. If twins cannot be given the same labels, the stencil has just the
 * JavaScript. */
Stencil *stencil_new(const Candidate *original, GError **error);
void stencil_free(Stencil *stencil);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stencil, stencil_free)

/* A candidate with the original's settings and data, but no source yet. */
Candidate *candidate_like(const Candidate *original);

/* Whether `key` has just the orders that `marked` has with these labels. */
bool key_fits_labels(const Key *key, const Key *marked, const GPtrArray *labels);
