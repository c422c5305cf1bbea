#include "runner/survey.h"

#include "base/problem.h"
#include "loop/footprint.h"

Order *run_again(Runtime *runtime, Conditions conditions, const Order *order, bool traced) {
    conditions.brief = order->ending == ENDING_NEVER;
    Replayed again = replay_run(runtime, order->replay, conditions, traced);
    if (again.status != RUN_CUT_SHORT) {
        return again.order;
    }
    again.order->ending = ENDING_NEVER;
    again.order->exit_code = 0;
    if (order_compare(again.order, order) == 0) {
        return again.order;
    }
    order_free(again.order);
    conditions.brief = false;
    return replay_run(runtime, order->replay, conditions, traced).order;
}

/* Feedback leans on the nearest order that has a trace, so if they do not all fit, a spread of them
 * will do. */
static bool add_traces(Runtime *runtime, Conditions conditions, Key *key, GError **error) {
    enum { MOST_STEPS = 30000, SPREAD = 500 };
    guint stride = 1;
    guint steps = 0;
    for (guint i = 0; i < key->orders->len && steps < MOST_STEPS; i += stride) {
        Order *order = key->orders->pdata[i];
        g_autoptr(Order) traced = run_again(runtime, conditions, order, true);
        if (!traced || order_compare(traced, order) != 0) {
            return problem(error, "it does something else when it is traced. This is a fault in "
                                  "loopgrade: please report it, with the program");
        }
        order->trace = g_steal_pointer(&traced->trace);
        steps += order->trace->steps->len;
        if (i == 0 && (guint64)steps * key->orders->len > MOST_STEPS) {
            stride = MAX(key->orders->len / SPREAD, 1);
        }
    }
    return true;
}

/* Before any run under a wrong rule adds to it. */
static void add_footprint(Key *key) {
    g_strfreev(key->error_lines);
    key->error_lines = footprint_error_lines();
    g_auto(GStrv) paths = footprint_files();
    for (char **path = paths; *path; path++) {
        key_add_file(key, *path, NULL);
    }
}

Key *survey(Runtime *runtime, Conditions conditions, Thoroughness thoroughness, GError **error) {
    Found found = search_orders(runtime, (SearchOptions){conditions, MAX_SCHEDULES, NULL});
    g_autoptr(Key) key = key_new();
    key->node_version = conditions.node_version;
    key->is_module = runtime_is_module(runtime);
    key->lag_ms = conditions.lag_ms;
    key->complete = found.end == SEARCH_COMPLETE;
    key->schedules = found.schedules;
    key->orders = found.orders;
    add_footprint(key);
    if (found.end == SEARCH_REFUSED) {
        problem(error, "%s", run_refusal());
        return NULL;
    }
    if (key->complete && !check_steadiness(runtime, conditions, key, found.use, error)) {
        return NULL;
    }
    if (key->complete && thoroughness >= WITH_MARGIN && found.takes_time) {
        find_margin(runtime, conditions, key);
        key->depends_on_speed = depends_on_speed(runtime, conditions, key, found.use);
    }
    if (key->complete && thoroughness == FOR_TEACHING) {
        add_what_ifs(runtime, conditions, key);
        if (!add_traces(runtime, conditions, key, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&key);
}
