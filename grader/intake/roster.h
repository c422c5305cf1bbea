/* A class list: a platform's sheet of grades, or a plain list. */
#pragma once

#include "intake/columns.h"
#include "intake/options.h"
#include "intake/submission.h"

/* Owns all its fields. */
typedef struct {
    Sheet *sheet; // a bare list of ids has no header
    Columns columns;
    GArray *members; // of Identity, in the sheet's order. Other rows are no students

    // Set by roster_find_marks:
    int mark_column;    // past the header's last cell if the mark needs a new column
    char *new_column;   // the heading for that new column; else NULL
    double out_of;      // what the sheet says that the mark is out of; 0 if it does not say
    double absent_mark; // from --absent-mark; below 0 without it
    char *warning;      // why the platform will not import the column; or NULL

    // Private:
    GArray *id_columns; // of int: every column that holds some id
    GPtrArray *notes;   // of char *: how it was read
} Roster;

Roster *roster_read(const char *path, const IntakeOptions *options, GError **error);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)

/* Chooses the column for the marks. Fails if that does not take a number of points. */
bool roster_find_marks(Roster *roster, const IntakeOptions *options, GError **error);

/* The ids by which other files may know each student, without those that two students have. The
 * caller unrefs it. */
GHashTable *roster_ids(const Roster *roster);
/* Those of one who is on the roster, the best first: a list, which may be empty. */
const char *const *roster_ids_of(GHashTable *ids, const Identity *who);

/* Whether the sheet says when each student handed in this work. */
bool roster_has_times(const Roster *roster);
/* Whether a student may have typed this cell, and no platform would store it. */
bool roster_may_guard(const Roster *roster, int row, int column);
