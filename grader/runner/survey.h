/* Making a key from a loaded program, inside a child process. */
#pragma once

#include "explore/replay.h"
#include "explore/search.h"
#include "key/key.h"

/* The searches that follow the main one are bounded by count, so they end alike on any machine. */
enum { SIDE_SCHEDULES = 40000, MAX_MARGIN_MS = 20 };

typedef enum { ORDERS_ONLY, WITH_MARGIN, FOR_TEACHING } Thoroughness;

/* The caller owns the key, and fills in its hash and source. */
Key *survey(Runtime *runtime, Conditions conditions, Thoroughness thoroughness, GError **error);

/* Adds the orders of other versions of Node to the key that survey() made for `conditions`. */
bool add_other_versions(Runtime *runtime, Conditions conditions, NodeVersions others,
                        Thoroughness thoroughness, Key *key, GError **error);

/* The parts of it. Each needs a complete key. */

/* Fails if what the program prints depends on more than the order of its callbacks. */
bool check_steadiness(Runtime *runtime, Conditions conditions, Key *key, ClockUse use,
                      GError **error);
void find_margin(Runtime *runtime, Conditions conditions, Key *key);
/* Whether the key has orders that take a slow machine, or timers that drift. */
bool depends_on_speed(Runtime *runtime, Conditions conditions, const Key *key, ClockUse use);
/* The calls that trade places in `stalled`, which is traced and is not one of the key's. */
void find_margin_calls(Runtime *runtime, Conditions conditions, Key *key, const Order *stalled);
void add_what_ifs(Runtime *runtime, Conditions conditions, Key *key);

/* Runs an order again, but only briefly if it never ends and prints all its lines early. The caller
 * owns the result, which is NULL if the run is refused. */
Order *run_again(Runtime *runtime, Conditions conditions, const Order *order, bool traced);
