/* What a program can ask for and nobody can predict. The search gives one answer to each such
 * question. The runner then tries others, to find the blanks of a key and to refuse a program whose
 * course they change. */
#pragma once

#include "loop/runtime.h"

/* Draws from 1 to EXTREME_DRAWS give numbers close to 0 or 1. The next SPREAD_DRAWS, between them,
 * give each of a run's random numbers every part of its range. */
enum { EXTREME_DRAWS = 4, SPREAD_DRAWS = 256, QUIRKS = 4 };

/* Which answers a run gets. All zero in the search. */
typedef struct {
    int draw;
    int quirk; // up to QUIRKS
} Chance;

/* A number from 0 up to 1. It is a blank if it is printed. */
double runtime_random(Runtime *runtime);
/* How much later than usual the calendar stands when the run begins. A caller that lets the program
 * read the calendar must also draw a random number, or no other shift will be tried. */
int64_t runtime_calendar_shift_ms(const Runtime *runtime);
/* A value for TZ, which is static. What depends on it is a blank if it is printed. */
const char *runtime_time_zone(Runtime *runtime);
/* A value that the system picks, such as a port: `other` in a skewed run. It is a blank if it is
 * printed. This costs far less than a random number, since only two values are tried. */
int64_t runtime_either(Runtime *runtime, int64_t usual, int64_t other);
/* For a detail that differs between engines or machines, and is no blank, such as the last digit of
 * a sine. The caller does it another way for each result but 0. A program that shows it has no
 * key. */
int runtime_quirk(Runtime *runtime);

/* Which of the three any run of this process has called. */
typedef struct {
    bool random, either, quirk;
} ChanceUse;
ChanceUse chance_use(void);
