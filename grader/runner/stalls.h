/* Whether a stall of the machine could account for an order that a key lacks. */
#pragma once

#include "course/exercise.h"
#include "key/order.h"

enum { NO_STALL = -1 };

/* The shortest stall that might make the exercise print `order`, to within a factor of 2 and never
 * too high. NO_STALL if it is certain that none of up to `longest_ms` does. */
int stall_needed_ms(const Exercise *exercise, const Order *order, int longest_ms);
