/* A class list: Canvas's gradebook, Moodle's grading worksheet or gradebook, or a plain list. */
#pragma once

#include "intake/options.h"
#include "intake/sheet.h"
#include "intake/submission.h"

typedef enum { ROSTER_PLAIN, ROSTER_CANVAS, ROSTER_MOODLE_WORKSHEET } RosterKind;

/* Owns all its fields. */
typedef struct {
    Sheet *sheet; // a bare list of ids has no header
    RosterKind kind;
    GArray *members;  // of Identity, in the sheet's order. Other rows are no students
    int mark_column;  // past the header's last cell if the mark needs a new column
    char *new_column; // the heading for that new column; else NULL
    int points_row;   // Canvas's "Points Possible" row, or NO_ROW
    double out_of;    // what the sheet says that the mark is out of; 0 if it does not say
    // Private:
    GArray *id_columns; // of int: every column that holds some id, the members' own first
    GPtrArray *notes;   // of char *: how it was read
    int status_column;  // where a worksheet says who handed in; else NO_COLUMN
    bool has_times;     // it says when each student handed in, so --due could be applied
} Roster;

Roster *roster_read(const char *path, const IntakeOptions *options, GError **error);
/* Whether the platform says that the student in this row of the sheet has handed in. */
bool roster_says_submitted(const Roster *roster, int row);
void roster_free(Roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)
