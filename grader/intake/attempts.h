/* The students of a response sheet: whose each row is, and which of a student's rows count. */
#pragma once

#include "intake/class.h"
#include "intake/columns.h"
#include "intake/times.h"

/* How a sheet says whose row it is and when it was handed in. */
typedef struct {
    Columns columns;
    Role student;           // the role of the column that names the student
    const Platform *issuer; // the platform whose own numbers that column holds, or NULL
    Times times;
    const int *exercises; // for each column of the header
} RowKeys;

/* Adds the students to the class. Returns the rows that count, as ints: a Member's `first` and
 * `count` index them. The caller unrefs it. */
GArray *attempts_list(Class *class, const RowKeys *keys);

/* The cell's answer; "" if it has none. */
const char *answer_in_cell(const Sheet *sheet, int row, int column);
