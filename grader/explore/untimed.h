/* A world with no clock, in which any timer may be due, or not, and any request may finish, or not.
 * Whatever a program can do under some lag, it can do here. It has far fewer states, though: a
 * program that polls has one for each thing that it is waiting for, not for each millisecond. */
#pragma once

#include "loop/run.h"

/* A poll that counts its turns meets new choices for as long as slow I/O takes, which has no bound.
 * So a search gives up at a run that has so many. */
enum { MOST_SLOW_CHOICES = 1000 };

/* Every order that the program has in this world, sorted and without replay strings. NULL if there
 * are many, if it reads the date, or if it may never end. The caller owns the result. Adds the
 * number of runs to *schedules. */
GPtrArray *untimed_orders(Runtime *runtime, Conditions conditions, int *schedules);
