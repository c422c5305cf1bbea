/* What a program would print under a wrong rule, on another Node, or after a stall. */
#include "explore/wrong_rules.h"
#include "key/versions.h"
#include "runner/survey.h"

enum { WHAT_IF_SCHEDULES = 10000 };

/* NULL if the search cannot tell. */
static GPtrArray *orders_under(Runtime *runtime, Conditions conditions, const Key *key) {
    conditions.brief = true;
    int budget = CLAMP(2 * key->schedules, WHAT_IF_SCHEDULES, SIDE_SCHEDULES);
    Found found = search_orders(runtime, (SearchOptions){conditions, budget, NULL});
    if (found.end != SEARCH_COMPLETE) {
        g_ptr_array_unref(found.orders);
        return NULL;
    }
    for (guint i = 0; i < found.orders->len; i++) {
        g_clear_pointer(&((Order *)found.orders->pdata[i])->replay, g_free);
    }
    return found.orders;
}

/* A large key is searched again only if one of a sample of its orders comes out otherwise. */
static bool seems_unchanged(Runtime *runtime, Conditions conditions, const Key *key) {
    enum { LARGE = 1000, SAMPLES = 32 };
    conditions.brief = true;
    bool is_same = key->orders->len >= LARGE;
    for (guint i = 0; i < SAMPLES && is_same; i++) {
        const Order *order = key->orders->pdata[i * (key->orders->len - 1) / (SAMPLES - 1)];
        Replayed again = replay_run(runtime, order->replay, conditions, false);
        is_same = again.status == RUN_ENDED && again.fits && order_compare(again.order, order) == 0;
        order_free(again.order);
    }
    return is_same;
}

static WhatIf *add_if_different(Runtime *runtime, Conditions conditions, Key *key,
                                WhatIfKind kind) {
    if (seems_unchanged(runtime, conditions, key)) {
        return NULL;
    }
    g_autoptr(GPtrArray) orders = orders_under(runtime, conditions, key);
    return orders && !orders_equal(orders, key->orders)
               ? key_add_what_if(key, kind, g_steal_pointer(&orders))
               : NULL;
}

static void add_wrong_rules(Runtime *runtime, Conditions conditions, Key *key) {
    for (size_t i = 0; (conditions.rule = wrong_rule_at(i)); i++) {
        WhatIf *what_if = add_if_different(runtime, conditions, key, WHAT_IF_WRONG_RULE);
        if (what_if) {
            what_if->id = g_strdup(conditions.rule->id);
        }
    }
}

static void add_versions(Runtime *runtime, Conditions conditions, Key *key) {
    const NodeVersion *version = NULL;
    for (size_t i = 0; (version = node_version_at(i)); i++) {
        conditions.node_version = version->number;
        WhatIf *what_if = version->number == key->node_version
                              ? NULL
                              : add_if_different(runtime, conditions, key, WHAT_IF_NODE_VERSION);
        if (what_if) {
            what_if->number = version->number;
        }
    }
}

/* Moves out of `orders` those that `known` lacks. */
static GPtrArray *take_new(GPtrArray *orders, const GPtrArray *known) {
    GPtrArray *fresh = orders_new();
    for (guint i = 0; i < orders->len; i++) {
        if (orders_find_exactly(known, orders->pdata[i]) < 0) {
            g_ptr_array_add(fresh, g_steal_pointer(&orders->pdata[i]));
        }
    }
    return fresh;
}

/* From the widest lag down: what a narrower one lacks first became legal just above it. */
static void add_stalls(Runtime *runtime, Conditions conditions, Key *key) {
    g_autoptr(GPtrArray) wider = NULL;
    for (int lag_ms = MAX_MARGIN_MS; lag_ms >= key->margin_ms - 1; lag_ms--) {
        conditions.lag_ms = lag_ms;
        GPtrArray *orders = orders_under(runtime, conditions, key);
        if (orders && wider && orders->len < wider->len) {
            key_add_what_if(key, WHAT_IF_STALL, take_new(wider, orders))->number = lag_ms + 1;
        }
        g_clear_pointer(&wider, g_ptr_array_unref);
        wider = orders;
    }
}

void add_what_ifs(Runtime *runtime, Conditions conditions, Key *key) {
    add_wrong_rules(runtime, conditions, key);
    add_versions(runtime, conditions, key);
    if (key->margin_ms != NO_MARGIN) {
        add_stalls(runtime, conditions, key);
    }
}
