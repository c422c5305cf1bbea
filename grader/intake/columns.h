/* What the columns of a sheet of students hold, by their headings. A platform knows better. */
#pragma once

#include "base/pattern.h"
#include "intake/sheet.h"

typedef enum {
    // Those that can say whose row it is, in order of preference:
    ROLE_ID,
    ROLE_EMAIL,
    ROLE_USER_NAME,
    ROLE_STUDENT,
    ROLE_NAME,
    ROLE_FIRST_NAME,
    ROLE_LAST_NAME,
    // The rest:
    ROLE_TIME,
    ROLE_FINISH, // empty for an attempt that was never finished
    ROLE_ATTEMPT,
    ROLE_STATUS,
    ROLE_LATE,
    ROLE_GROUP,
    ROLE_MARK,
    ROLE_MAXIMUM,
    ROLE_BOOKKEEPING, // of no use here
    ROLE_NONE
} Role;

Role heading_role(const char *heading);

typedef struct Platform Platform;

typedef struct {
    const Sheet *sheet;
    const Platform *platform; // or NULL
    int of[ROLE_NONE];        // a column, or NO_COLUMN

    // What a platform adds about its responses:
    int first_question;     // the columns before it are the platform's own
    int totals;             // and so are this many at the end
    bool shows_questions;   // "Question 1" may stand before "Response 1", with its text in each row
    const char *line_break; // what stands for one in a cell, or NULL

    // And about its roster:
    int first_id, last_id;       // more columns of ids
    char id_prefix[64];          // what stands before an id, and is no part of it
    int points_row, made_up_row; // no students; or NO_ROW
    int first_stored;            // the importer stores the cells from here on; 0 if that is unknown
    bool is_for_one_assignment;  // its times and its marks are this work's
} Columns;

/* For each role, the first column from `first` on that is so headed and has anything in it. */
Columns columns_find(const Sheet *sheet, int first);

/* Each of these is tidy, and "" if there is none. The caller frees it. */
char *columns_text(const Columns *columns, int row, Role role);
char *columns_id(const Columns *columns, int row, int column);
char *columns_person_name(const Columns *columns, int row);
char *columns_email(const Columns *columns, int row);

/* A cell's text with its line breaks back. The caller frees it. */
char *columns_unflatten(const Columns *columns, const char *text);

/* Whether a row below the header is empty, repeats the header, or adds up the others. */
bool row_is_filler(const Sheet *sheet, int row);

/* The one column with this heading, however it is spelled; else NO_COLUMN. */
int column_headed(const Sheet *sheet, const char *heading);
/* The column that an option names, by its heading or its letter; NO_COLUMN if none does. */
int column_named(const Sheet *sheet, const char *name);
/* Likewise, but with an error that names `option` and lists the headings. */
int column_of_option(const Sheet *sheet, const char *option, const char *name, GError **error);
bool column_is_empty(const Sheet *sheet, int column, int from_row);
/* Whether the column has something in it, and every cell that is not empty passes. */
bool column_is_all(const Sheet *sheet, int column, bool (*test)(const char *cell));

/* The first such column from `from` on and before `end`; else NO_COLUMN. */
int column_with_all(const Sheet *sheet, bool (*test)(const char *cell), int from, int end);
/* The first column from `from` on whose heading matches; else NO_COLUMN. */
int column_matching(const Sheet *sheet, Pattern *heading, int from);
/* Whether all the students' rows have the same in it. */
bool column_is_constant(const Sheet *sheet, int column);
/* The first row below the header that is no filler; NO_ROW if there is none. */
int sheet_first_row(const Sheet *sheet);

typedef struct {
    char text[8];
} Letters;

/* "A" for 0, "AA" for 26. */
Letters column_letters(int column);
/* `column C ("Heading")`, for a message. The caller frees it. */
char *column_label(const Sheet *sheet, int column);
