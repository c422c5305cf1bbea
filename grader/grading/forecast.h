/* A forecast is what `grade --feedback hint` will say to any answer to one exercise, as JSON. It
 * lets a page grade with no knowledge of Node. practice/assets/judge.mjs reads it, and describes
 * its fields. Texts are in the chosen locale. */
#pragma once

#include "grading/rubric.h"

/* The most orders that a forecast covers in one answer. */
enum { MAX_FORECAST_ALTERNATIVES = 30 };

/* The caller owns the result of each. */

/* Fails if the exercise has too many orders or lines. */
cJSON *forecast_new(const Rubric *rubric, GError **error);
/* The words that all forecasts share. {0}, {1} and {2} stand for a sentence's arguments. */
cJSON *forecast_words(void);
