/* Single runs: a replay, and the live ones. */
#include "runner/runner.h"

#include "base/problem.h"
#include "explore/live.h"
#include "explore/replay.h"
#include "runner/errand.h"

static cJSON *replay_once(Runtime *runtime, Conditions conditions, const void *replay,
                          GError **error) {
    Replayed replayed = replay_run(runtime, replay, conditions, true);
    g_autoptr(Order) order = replayed.order;
    if (replayed.status == RUN_REFUSED) {
        problem(error, "%s", run_refusal());
        return NULL;
    }
    if (!replayed.fits) {
        problem(error,
                "\"%.100s\" is not one of its replay strings. Take one from `loopgrade run`, and "
                "give the same lag and Node version",
                (const char *)replay);
        return NULL;
    }
    order->replay = g_strdup(replay);
    return order_to_json(order);
}

Order *replay_order(const Exercise *exercise, const char *replay, GError **error) {
    g_autoptr(cJSON) json = errand_run(exercise, replay_once, replay, error);
    return json ? order_from_json(json) : NULL;
}

static int compare_orders(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return order_compare(left, right);
}

static gboolean write_tally(void *order, void *count, void *json) {
    cJSON_AddItemToArray(json_field(json, "orders"), order_to_json(order));
    cJSON_AddItemToArray(json_field(json, "seen"), cJSON_CreateNumber(GPOINTER_TO_INT(count)));
    return FALSE;
}

static cJSON *run_repeatedly(Runtime *runtime, Conditions conditions, const void *data,
                             GError **error) {
    const LiveOptions *options = data;
    gint64 deadline = g_get_monotonic_time() + (gint64)options->budget_ms * 1000;
    g_autoptr(GTree) tally =
        g_tree_new_full(compare_orders, NULL, (GDestroyNotify)order_free, NULL);
    conditions.never_ends = true; // the key has settled that, and no live state repeats
    Live *live = live_new(options->seed);
    RunStatus status = RUN_ENDED;
    int runs = 0;
    int stalled = 0;
    for (; runs < options->runs && status != RUN_REFUSED &&
           (options->budget_ms <= 0 || g_get_monotonic_time() < deadline);
         runs++) {
        status = live_run(live, runtime, conditions);
        stalled += status == RUN_DROPPED;
        if (status == RUN_ENDED) {
            Order *order = run_order(runtime);
            int seen = GPOINTER_TO_INT(g_tree_lookup(tally, order));
            g_tree_insert(tally, order, GINT_TO_POINTER(seen + 1));
        }
    }
    live_free(live);
    if (status == RUN_REFUSED) {
        problem(error, "%s", run_refusal());
        return NULL;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "runs", runs);
    cJSON_AddNumberToObject(json, "stalled", stalled);
    cJSON_AddArrayToObject(json, "orders");
    cJSON_AddArrayToObject(json, "seen");
    g_tree_foreach(tally, write_tally, json);
    return json;
}

LiveRuns *run_live(const Exercise *exercise, LiveOptions options, GError **error) {
    g_autoptr(cJSON) json = errand_run(exercise, run_repeatedly, &options, error);
    if (!json) {
        return NULL;
    }
    LiveRuns *runs = g_new(LiveRuns, 1);
    *runs = (LiveRuns){.runs = json_int(json, "runs", 0),
                       .stalled = json_int(json, "stalled", 0),
                       .orders = orders_from_json(json_field(json, "orders"))};
    int *seen = runs->seen = g_new0(int, runs->orders->len + 1);
    const cJSON *count = NULL;
    cJSON_ArrayForEach(count, json_field(json, "seen")) {
        *seen++ = count->valueint;
    }
    return runs;
}

void live_runs_free(LiveRuns *runs) {
    if (runs) {
        g_ptr_array_unref(runs->orders);
        g_free(runs->seen);
        g_free(runs);
    }
}
