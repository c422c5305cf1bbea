/* The lag model taken word for word: every value of every clock reading and every trip of every
 * call is tried, and each schedule runs from the start. */
#pragma once

#include "loop/run.h"

/* NULL if it needs more than `most_runs`. */
GPtrArray *naive_orders(Runtime *runtime, Conditions conditions, int most_runs);
