/* The choices of `ask: which` in a handout. */
#pragma once

#include "cli/handout/programs.h"

/* Adds what the sheet and the README show of them; nothing is set for another kind of exercise. */
void handout_describe_choices(cJSON *values, const HandedOut *each);

/* Writes them beside the program, unless they are there, so that the paper can be graded by any
 * release. Fails if the exercise can have none. */
bool handout_record_choices(const HandedOut *each, GError **error);
