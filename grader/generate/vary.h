/* Variants of a program: other labels and another order of statements, with a key that proves each
 * to be as hard as the original. */
#pragma once

#include "generate/candidate.h"

typedef struct {
    guint count;
    guint32 seed;
    bool no_cache;
    const GPtrArray *rivals; // of Key: no variant shares an order with these either; or NULL
    /* Gets each variant as it is found, and borrows it. */
    void (*keep)(const Candidate *variant, void *data);
    void *data;
} VaryRequest;

typedef struct {
    guint found;
    guint arrangements; // different orders of the statements among them
    guint labels;
    bool lacks_twin; // the original has one in C, and they have not
} Varied;

/* `original` has a rubric from a teaching key, and is not fragile. */
bool vary(const Candidate *original, VaryRequest request, Varied *varied, GError **error);
