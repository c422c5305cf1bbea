/* One key for several versions of Node: it has the orders of them all. */
#include "base/problem.h"
#include "runner/survey.h"

static void mark_all(GPtrArray *orders, int version) {
    for (guint i = 0; i < orders->len; i++) {
        ((Order *)orders->pdata[i])->only_on = node_versions_of(version);
    }
}

/* Takes from `other` the orders that `key` lacks. */
static void merge(Key *key, Key *other) {
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    mark_all(other->orders, other->node_version);
    for (guint i = 0; i < other->orders->len; i++) {
        const Order *order = other->orders->pdata[i];
        int index = orders_find(key->orders, order);
        if (index >= 0) {
            ((Order *)key->orders->pdata[index])->only_on |= order->only_on;
        } else {
            g_ptr_array_add(fresh, g_steal_pointer(&other->orders->pdata[i]));
        }
    }
    g_ptr_array_extend(key->orders, fresh, NULL, NULL);
    orders_sort(key->orders);
    key->complete &= other->complete;
    key->schedules += other->schedules;
    key->depends_on_speed |= other->depends_on_speed;
}

bool add_other_versions(Runtime *runtime, Conditions conditions, NodeVersions others,
                        Thoroughness thoroughness, Key *key, GError **error) {
    key->other_versions = others;
    mark_all(key->orders, key->node_version);
    const NodeVersion *version = NULL;
    for (size_t i = 0; (version = node_version_at(i)); i++) {
        if (others & node_versions_of(version->number)) {
            conditions.node_version = version->number;
            g_autoptr(GError) cause = NULL;
            g_autoptr(Key) other = survey(runtime, conditions, thoroughness, &cause);
            if (!other) {
                return problem(error, "%s (on Node %d)", cause->message, version->number);
            }
            merge(key, other);
        }
    }
    for (guint i = 0; i < key->orders->len; i++) {
        Order *order = key->orders->pdata[i];
        order->only_on = order->only_on == key_versions(key) ? 0 : order->only_on;
    }
    return true;
}
