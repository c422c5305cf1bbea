/* Finding the blanks of a key, by replaying its orders with other times and random numbers. */
#pragma once

#include "runner/survey.h"

/* `samples` are orders of the key. Puts the blanks into every order, which may merge some; later
 * runs of this process print them too. Whether more than blanks varies is for the caller to see. */
void find_blanks(Runtime *runtime, Conditions conditions, Key *key, const GPtrArray *samples);
