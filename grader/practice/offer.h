/* The texts that a student can tap instead of typing. They come from the source alone, in its own
 * order, so they tell nothing of what is printed, how often or when. */
#pragma once

#include "key/key.h"

/* A new object. `lines` has what each printing call would print, with `…` for each value that it
 * computes. If there is any such value, `values` has the program's other strings. */
cJSON *offer_new(const Key *key);
