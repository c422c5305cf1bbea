/* How far a key is from growing. It never shrinks as the lag grows, so halving finds the margin. */
#include "runner/survey.h"

static Found search_wider(Runtime *runtime, Conditions conditions, const Key *key, int lag_ms,
                          int budget) {
    conditions.lag_ms = lag_ms;
    conditions.brief = true;
    return search_orders(runtime, (SearchOptions){conditions, budget, key->orders});
}

static void set_margin(Runtime *runtime, Conditions conditions, Key *key, int lag_ms,
                       const Order *stalled) {
    Conditions wider = conditions;
    wider.lag_ms = lag_ms;
    g_autoptr(Order) traced = run_again(runtime, wider, stalled, true);
    if (traced) {
        key->margin_ms = lag_ms;
        find_margin_calls(runtime, conditions, key, traced);
    }
}

void find_margin(Runtime *runtime, Conditions conditions, Key *key) {
    int steady = key->lag_ms;          // the key is known to be the same up to here
    int beyond = MAX_MARGIN_MS + 1;    // and from here on it grows, or the search cannot tell
    g_autoptr(GPtrArray) grown = NULL; // at `beyond`, if it does grow
    int budget = SIDE_SCHEDULES;
    for (int lag_ms = MAX_MARGIN_MS; lag_ms > steady; lag_ms = (steady + beyond) / 2) {
        Found found = search_wider(runtime, conditions, key, lag_ms, budget);
        budget /= found.end == SEARCH_INCOMPLETE ? 2 : 1;
        if (found.end == SEARCH_COMPLETE) {
            steady = lag_ms;
        } else {
            beyond = lag_ms;
            g_clear_pointer(&grown, g_ptr_array_unref);
            grown = found.end == SEARCH_FOUND_NEW ? g_ptr_array_ref(found.orders) : NULL;
        }
        g_ptr_array_unref(found.orders);
    }
    if (grown) {
        set_margin(runtime, conditions, key, beyond, grown->pdata[0]);
    }
}

bool depends_on_speed(Runtime *runtime, Conditions conditions, const Key *key, ClockUse use) {
    if (!use.slack || key->orders->len == 1) {
        return false;
    }
    conditions.pace = PACE_FASTEST;
    Found found = search_orders(
        runtime, (SearchOptions){.conditions = conditions, .max_schedules = SIDE_SCHEDULES});
    g_autoptr(GPtrArray) orders = found.orders;
    return found.end == SEARCH_COMPLETE && orders->len < key->orders->len;
}
