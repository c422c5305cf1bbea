/* The numbers that people put before the items of a list. */
#pragma once

#include "answers/reader.h"

typedef struct {
    const char *rest; // what follows it; NULL if the text has no number
    int number;
} Numbering;

/* `1.`, `2)`, `(3)` and the like always count. `1:`, `2 -` and a bare `3` could be output, and
 * count only where the reader knows that the rows are numbered. */
Numbering find_numbering(const Reader *reader, const char *text);

/* Whether `texts` are numbered 1, 2, 3… in any style, with a printable line after some number. */
bool rows_count_up(const Reader *reader, const GPtrArray *texts);

/* The items of `1. red 2. green`, with their numbers; or else the text alone. The caller unrefs
 * the array, and the reader owns the strings. */
GPtrArray *split_at_numbers(const Reader *reader, const char *text);
