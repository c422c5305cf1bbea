/* Turns what a student handed in into that student's results. */
#pragma once

#include "grading/grade_memo.h"

/* How a class is marked. */
typedef struct {
    const Quiz *quiz;
    const Overrides *overrides; // or NULL
    FeedbackLevel level;
    double min_percent; // or 0
    Acceptance acceptance;
} Marking;

typedef struct Marker Marker;

/* Borrows what `marking` points to. */
Marker *marker_new(Marking marking);
void marker_free(Marker *marker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marker, marker_free)

/* The result lasts until the next call, and no longer than `submission`. */
const Student *marker_mark(Marker *marker, const Submission *submission);

/* Of Override: those for the quiz's questions that have met no student. The caller unrefs it. */
GArray *marker_unmatched(const Marker *marker);

/* Fails if one of the overrides, which were read from `path`, is worth more than its exercise. */
bool overrides_fit(const Overrides *overrides, const char *path, const Quiz *quiz, GError **error);
