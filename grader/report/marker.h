/* Turns what a student handed in into that student's results. */
#pragma once

#include "report/report.h"

typedef struct Marker Marker;

/* Borrows both; `overrides` may be NULL. */
Marker *marker_new(const Report *report, const Overrides *overrides);
void marker_free(Marker *marker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Marker, marker_free)

/* The result lasts until the next call, and no longer than `submission`. */
const Student *marker_mark(Marker *marker, const Submission *submission);

/* Of Override: those for the quiz's questions that have met no student. The caller unrefs it. */
GArray *marker_unmatched(const Marker *marker);

/* Fails if one of the overrides, which were read from `path`, is worth more than its exercise. */
bool overrides_fit(const Overrides *overrides, const char *path, const Quiz *quiz, GError **error);
