/* Finding every order: the steered world, driven through all its choices. */
#pragma once

#include "loop/run.h"

enum { MAX_SCHEDULES = 200000 };

typedef struct {
    Conditions conditions;
    int max_schedules;
    const GPtrArray *known; // if not NULL, stop at the first order that is not one of these
} SearchOptions;

typedef enum {
    SEARCH_COMPLETE,
    SEARCH_INCOMPLETE, // it ran out of schedules, or a run was cut short
    SEARCH_FOUND_NEW,  // `orders` is that one alone
    SEARCH_REFUSED,    // see run_refusal()
} SearchEnd;

typedef struct {
    SearchEnd end;
    int schedules;     // runs that went to their end, and those that met an earlier one
    ClockUse use;      // the most that any run made
    bool takes_time;   // false if it is certain that no lag would add an order
    GPtrArray *orders; // with replay strings; the caller owns it
} Found;

Found search_orders(Runtime *runtime, SearchOptions options);

/* The same, but it is incomplete once it has found more than so many. */
Found search_some_orders(Runtime *runtime, SearchOptions options, guint most_orders);
