/* What a student can read in the source, as against what the program computes. The reader may fill
 * in the first for them, and never the second. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Wording Wording;

/* `printable` is a set of lines and `literals` is from literals_find(). It borrows `literals`. */
Wording *wording_new(const char *source, GHashTable *printable, GHashTable *literals);
void wording_free(Wording *wording);

/* Whether the line stands whole as one string, so that quoting it gives nothing away. */
bool wording_has_string(const Wording *wording, const char *line);
/* Whether the source spells out all of the line in one place: as one string, as strings side by
 * side like log('F', 'immediate'), or as a tag for its only template like `${tag}: immediate`.
 * That each word is in some string is not enough, as one may be a variable's value. */
bool wording_has_line(const Wording *wording, const char *line);
/* Whether a string, or several side by side, starts with these words. */
bool wording_has_start(const Wording *wording, const char *words);
/* The texts that the source spells out and that are no printed line. The wording owns them. */
const GPtrArray *wording_others(const Wording *wording);
