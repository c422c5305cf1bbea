/* Reads what a class handed in: a folder, an archive or a response sheet. The students are listed
 * at once, and their answers are loaded for one student at a time.
 *
 *     g_autoptr(Intake) intake = intake_open_class(path, catalogue, &options, error);
 *     for (const Submission *each; (each = intake_next(intake));) { ... }
 *     ... intake_strays(intake) ...
 *
 * Sources are relative to the path that was opened, so they are the same wherever it lies. */
#pragma once

#include "intake/catalogue.h"
#include "intake/options.h"
#include "intake/roster.h"
#include "intake/submission.h"

typedef struct Intake Intake;

/* `catalogue` and `options` must outlive the result; `options` may be NULL. These fail only if
 * nothing can be read: one student's bad file is a Response's `problem`, or a Stray. */
Intake *intake_open_class(const char *path, const Catalogue *catalogue,
                          const IntakeOptions *options, GError **error);
/* A class of one, named after `path`: a folder, an archive or a single file of answers. */
Intake *intake_open_student(const char *path, const Catalogue *catalogue,
                            const IntakeOptions *options, GError **error);
void intake_free(Intake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Intake, intake_free)

/* Sets each student's `roster_row`, and adds those who handed in nothing as `absent`. A student
 * whose `roster_row` stays -1 is not on the roster. A group's work becomes each member's. Call it
 * before intake_next. */
void intake_join_roster(Intake *intake, const Roster *roster);
/* After that, fails if no work is anyone's on the roster, or if the roster has an absent mark while
 * some work is nobody's. */
bool intake_fits_roster(const Intake *intake, const Roster *roster, GError **error);

/* The students, sorted bytewise by id. An Identity lasts as long as `intake`. */
guint intake_count(const Intake *intake);
const Identity *intake_student(const Intake *intake, guint index);

/* The next student's work, which lasts until the next call; NULL after the last. */
const Submission *intake_next(Intake *intake);

/* Of Stray. Complete once intake_next has returned NULL. */
const GArray *intake_strays(const Intake *intake);
/* Of char *: how the whole was read, such as which column named the students. */
const GPtrArray *intake_notes(const Intake *intake);
/* Those of the notes that say why a row of the roster gets no mark. */
const GPtrArray *intake_unmarked(const Intake *intake);
