#include "cli/run/view.h"

#include <stdio.h>

static void add_order(cJSON *array, const RunResult *result, const Order *order) {
    cJSON *json = order_to_json(order);
    cJSON_AddNumberToObject(json, "seen", run_times_seen(result, order));
    cJSON_AddItemToArray(array, json);
}

static void add_orders(cJSON *json, const RunResult *result) {
    const GPtrArray *legal = result->key->orders;
    cJSON *orders = cJSON_AddArrayToObject(json, "orders");
    for (guint i = 0; i < legal->len; i++) {
        add_order(orders, result, legal->pdata[i]);
    }
    cJSON *outside = cJSON_AddArrayToObject(json, "outside_key");
    for (guint i = 0; result->live && i < result->live->orders->len; i++) {
        if (orders_find(legal, result->live->orders->pdata[i]) < 0) {
            add_order(outside, result, result->live->orders->pdata[i]);
        }
    }
}

void run_print_json(const RunResult *result) {
    const Key *key = result->key;
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "schema", 1);
    cJSON_AddStringToObject(json, "exercise", result->name);
    cJSON_AddBoolToObject(json, "deterministic", key->complete && key->orders->len == 1);
    cJSON_AddBoolToObject(json, "complete", key->complete);
    cJSON_AddNumberToObject(json, "node_version", key->node_version);
    node_versions_add_to(json, "other_node_versions", key->other_versions);
    cJSON_AddNumberToObject(json, "lag_ms", key->lag_ms);
    cJSON_AddItemToObject(json, "margin_ms",
                          key->margin_ms == NO_MARGIN ? cJSON_CreateNull()
                                                      : cJSON_CreateNumber(key->margin_ms));
    cJSON_AddBoolToObject(json, "depends_on_speed", key->depends_on_speed);
    cJSON_AddNumberToObject(json, "schedules", key->schedules);
    cJSON_AddNumberToObject(json, "runs", result->live ? result->live->runs : 0);
    cJSON_AddNumberToObject(json, "stalled", result->live ? result->live->stalled : 0);
    add_orders(json, result);

    char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_free(text);
}
