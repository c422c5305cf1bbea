/* Hints worked out before any answer is given, for a page that cannot run the tutor. */
#pragma once

#include "grading/legal.h"

/* Stands in a hint for the answer's first wrong line. It is no character, so no program's own. */
#define WRONG_LINE "\uFDD0"

/* Texts that repeat, each kept once. */
typedef struct {
    cJSON *phrases;      // an array of strings, which is borrowed
    GHashTable *numbers; // phrase -> its index + 1
} Phrasebook;

/* A new array of indices: the phrases that make up `text`. */
cJSON *phrasebook_spell(Phrasebook *book, const char *text);

/* A new object, with the hint for every way in which an order can first go wrong. Its keys are
 * "ORDER AT LINE": the first legal order that starts as the answer does, the length of that start,
 * and what comes next. That is an index into `lines`, "end" for nothing, or "other" for any line
 * with no entry.
 *
 * A value is a spelling from `book`, or a question about the rest of the answer with a value for
 * each reply in `then`: {"goesOn"} and {"has", "copy"} for no and yes, {"nearest": [ORDER…]} for
 * each of those orders. */
cJSON *mistakes_ahead(const Rubric *rubric, const GPtrArray *lines, Phrasebook *book);

/* The index of `legal` in the rubric's orders. */
guint legal_number(const Rubric *rubric, const Legal *legal);
