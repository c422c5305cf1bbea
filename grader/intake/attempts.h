/* The students of a response sheet: whose each row is, and which of a student's rows counts. */
#pragma once

#include "intake/class.h"
#include "intake/columns.h"
#include "intake/times.h"

/* How a sheet says whose row it is and when it was handed in. */
typedef struct {
    Columns columns;
    Role student; // the role of the column that names the student
    IdKind id_kind;
    Times times;
} RowKeys;

/* Adds the students to the class, each with the row that counts as its `first`. */
void attempts_list(Class *class, const RowKeys *keys);
