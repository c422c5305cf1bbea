/* What a program would print under a wrong rule, on another Node, or after a stall. */
#include "loop/versions.h"
#include "runner/survey.h"

enum { VARIANT_SCHEDULES = 10000 };

/* NULL if the search cannot tell. */
static GPtrArray *orders_under(Runtime *runtime, Conditions conditions, const Key *key) {
    conditions.brief = true;
    int budget = CLAMP(2 * key->schedules, VARIANT_SCHEDULES, SIDE_SCHEDULES);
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

static Variant *add_if_different(Runtime *runtime, Conditions conditions, Key *key,
                                 VariantKind kind) {
    g_autoptr(GPtrArray) orders = orders_under(runtime, conditions, key);
    return orders && !orders_equal(orders, key->orders)
               ? key_add_variant(key, kind, g_steal_pointer(&orders))
               : NULL;
}

static void add_wrong_rules(Runtime *runtime, Conditions conditions, Key *key) {
    for (size_t i = 0; (conditions.rule = wrong_rule_at(i)); i++) {
        Variant *variant = add_if_different(runtime, conditions, key, VARIANT_WRONG_RULE);
        if (variant) {
            variant->id = g_strdup(conditions.rule->id);
            variant->belief = g_strdup(conditions.rule->belief);
            variant->correction = g_strdup(conditions.rule->correction);
        }
    }
}

static void add_versions(Runtime *runtime, Conditions conditions, Key *key) {
    const NodeVersion *version = NULL;
    for (size_t i = 0; (version = node_version_at(i)); i++) {
        conditions.node_version = version->number;
        Variant *variant = version->number == key->node_version
                               ? NULL
                               : add_if_different(runtime, conditions, key, VARIANT_NODE_VERSION);
        if (variant) {
            variant->number = version->number;
        }
    }
}

/* Moves out of `orders` those that `known` lacks. */
static GPtrArray *take_new(GPtrArray *orders, const GPtrArray *known) {
    GPtrArray *fresh = orders_new();
    for (guint i = 0; i < orders->len; i++) {
        if (orders_find(known, orders->pdata[i]) < 0) {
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
            key_add_variant(key, VARIANT_STALL, take_new(wider, orders))->number = lag_ms + 1;
        }
        g_clear_pointer(&wider, g_ptr_array_unref);
        wider = orders;
    }
}

void add_variants(Runtime *runtime, Conditions conditions, Key *key) {
    add_wrong_rules(runtime, conditions, key);
    add_versions(runtime, conditions, key);
    if (key->margin_ms != NO_MARGIN) {
        add_stalls(runtime, conditions, key);
    }
}
