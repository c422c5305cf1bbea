/* Finds each student's row in the roster. A mark in the wrong row is worse than one in none, so
 * a match must be the only one from both sides. */
#pragma once

#include "intake/class.h"
#include "intake/roster.h"

/* Also adds the absent, and leaves the class unsorted. */
void roster_join(const Roster *roster, Class *class);
