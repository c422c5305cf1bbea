/* What the columns of a sheet of students hold, by their headings. */
#pragma once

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
    ROLE_START,
    ROLE_ATTEMPT,
    ROLE_STATUS,
    ROLE_LATE,
    ROLE_SECTION,
    ROLE_MARK,
    ROLE_MAXIMUM,
    ROLE_BOOKKEEPING, // a platform's own, of no use here
    ROLE_NONE
} Role;

Role heading_role(const char *heading);

/* The first column of each role that has anything in it, or NO_COLUMN. */
typedef struct {
    const Sheet *sheet;
    int of[ROLE_NONE];
} Columns;

/* `taken`, which may be NULL, marks columns of the header that have no role whatever their name. */
Columns columns_find(const Sheet *sheet, const bool *taken);

/* Each of these is tidy, and "" if there is none. The caller frees it. */
char *columns_text(const Columns *columns, int row, Role role);
char *columns_person_name(const Columns *columns, int row);
char *columns_email(const Columns *columns, int row);

/* Whether the platform marks the row as late. */
bool columns_say_late(const Columns *columns, int row);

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

typedef struct {
    char text[8];
} Letters;

/* "A" for 0, "AA" for 26. */
Letters column_letters(int column);
/* `column C ("Heading")`, for a message. The caller frees it. */
char *column_label(const Sheet *sheet, int column);
