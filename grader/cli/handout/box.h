/* The size of an answer's box on paper. */
#pragma once

#include "cli/handout/programs.h"

/* How many rows of handwriting the box needs. It is rounded up so far that it tells neither the
 * number of lines nor that of orders. A box for every order is three columns wide; another is one.
 * `sheet` is of HandedOut, and has `each` in it. */
guint paper_box_rows(const HandedOut *each, const GArray *sheet);
