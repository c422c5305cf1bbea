/* Scores set by a person: a sheet with the columns student, exercise, score and reason. */
#pragma once

#include "intake/intake.h"

/* One row may give its score to several students. */
#define BETWEEN_STUDENTS " | "

typedef struct {
    const char *student; // as typed: an id or an e-mail address
    int exercise;        // its number in the catalogue
    double score;        // in points, and not negative. The caller knows the most it may be
    const char *reason;  // may be ""
    int row;             // as a spreadsheet numbers it, for messages
} Override;

typedef struct Overrides Overrides;

/* Fails on an unknown exercise, a score that is no number, or two scores for one answer. `ann` and
 * `Ann` are one student, unless `intake`, which may be NULL, has both. */
Overrides *overrides_read(const char *path, const Catalogue *catalogue, const Intake *intake,
                          const IntakeOptions *options, GError **error);
void overrides_free(Overrides *overrides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overrides, overrides_free)

/* Of Override, in the sheet's order. */
const GArray *overrides_all(const Overrides *overrides);
/* One of overrides_all, or NULL. */
const Override *overrides_find(const Overrides *overrides, const Identity *who, int exercise);
