/* Writing assigned.csv or papers.csv. */
#pragma once

#include "intake/deal.h"

/* One row: what a hand has of an exercise. */
typedef struct {
    Hand *hand;
    int exercise;
} Card;

/* Writes the sheet that `deal` was read from, if any, with its rows and columns as they were, and
 * then a row for each of `cards`, which it sorts. */
bool deal_file_extend(const Deal *deal, GArray *cards, const char *path, GError **error);
