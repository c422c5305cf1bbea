/* Which columns of a response sheet hold the answers to which exercises. */
#pragma once

#include "intake/class.h"
#include "intake/columns.h"

/* The HeadingTest of a response sheet; `class` is a Class. */
bool is_response_heading(const char *cell, const void *class);

/* For each column of the header, its exercise or NO_EXERCISE. The caller frees it. */
int *answer_columns_find(Class *class, const Columns *columns, GError **error);

/* Whether a column is one that a quiz adds to a question: its text, its points or its feedback. */
bool is_beside_answers(const Columns *columns, const int *exercises, int column);
