/* Telling a typo from another word. Texts are UTF-8; an invalid byte counts as one character. */
#pragma once

#include <glib.h>

/* How many characters must be added, dropped, changed or swapped with a neighbour to turn one
 * text into the other; `limit` + 1 if more than `limit`. Takes time in length times `limit`. */
int edit_distance(const char *left, const char *right, int limit);

/* The one of `names`, a NULL-terminated list, that `word` was probably meant to be: a few slips
 * away in any letter case, or the same but cut short or carried on. NULL if none is near. */
const char *nearest_name(const char *word, const char *const *names);
