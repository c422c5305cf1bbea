#include "key/order.h"

#include "key/blanks.h"

#include "key/names.h"

#include <stdlib.h>

static const char *const ENDING_NAMES[ENDINGS] = {"exit", "crash", "never"};

const char *ending_name(Ending ending) {
    return ENDING_NAMES[ending];
}

Ending ending_named(const char *name) {
    return name_index(ENDING_NAMES, ENDINGS, name);
}

void order_free(Order *order) {
    if (order) {
        g_strfreev(order->lines);
        g_free(order->crash);
        g_free(order->replay);
        trace_free(order->trace);
        g_free(order);
    }
}

guint lines_shared_start(char *const *left, char *const *right) {
    guint count = 0;
    while (left[count] && right[count] && g_str_equal(left[count], right[count])) {
        count++;
    }
    return count;
}

int order_compare(const Order *left, const Order *right) {
    for (size_t i = 0; left->lines[i] || right->lines[i]; i++) {
        int difference = g_strcmp0(left->lines[i], right->lines[i]);
        if (difference != 0) {
            return difference;
        }
    }
    if (left->ending != right->ending) {
        return left->ending < right->ending ? -1 : 1;
    }
    return (left->exit_code > right->exit_code) - (left->exit_code < right->exit_code);
}

static int compare_elements(const void *left, const void *right) {
    return order_compare(*(const Order *const *)left, *(const Order *const *)right);
}

GPtrArray *orders_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)order_free);
}

void orders_sort(GPtrArray *orders) {
    g_ptr_array_sort(orders, compare_elements);
    for (guint i = orders->len; i-- > 1;) {
        if (order_compare(orders->pdata[i - 1], orders->pdata[i]) == 0) {
            g_ptr_array_remove_index(orders, i);
        }
    }
}

bool order_fits(const Order *pattern, const Order *order) {
    size_t i = 0;
    while (pattern->lines[i] && order->lines[i] && line_fits(pattern->lines[i], order->lines[i])) {
        i++;
    }
    return !pattern->lines[i] && !order->lines[i] && pattern->ending == order->ending &&
           pattern->exit_code == order->exit_code;
}

int orders_find_exactly(const GPtrArray *orders, const Order *order) {
    if (orders->len == 0) {
        return -1;
    }
    gpointer *found =
        bsearch(&order, orders->pdata, orders->len, sizeof(gpointer), compare_elements);
    return found ? (int)(found - orders->pdata) : -1;
}

int orders_find(const GPtrArray *orders, const Order *order) {
    int index = orders_find_exactly(orders, order);
    for (guint i = 0; index < 0 && i < orders->len; i++) {
        index = order_fits(orders->pdata[i], order) ? (int)i : -1;
    }
    return index;
}

const Order *orders_first_outside(const GPtrArray *orders, const GPtrArray *others) {
    for (guint i = 0; i < orders->len; i++) {
        if (orders_find(others, orders->pdata[i]) < 0) {
            return orders->pdata[i];
        }
    }
    return NULL;
}

bool orders_can_end(const GPtrArray *orders) {
    for (guint i = 0; i < orders->len; i++) {
        if (((const Order *)orders->pdata[i])->ending != ENDING_NEVER) {
            return true;
        }
    }
    return false;
}

bool orders_equal(const GPtrArray *left, const GPtrArray *right) {
    return left->len == right->len && !orders_first_outside(left, right);
}

cJSON *order_to_json(const Order *order) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "lines", json_from_strings((const char *const *)order->lines));
    cJSON_AddStringToObject(json, "ending", ENDING_NAMES[order->ending]);
    cJSON_AddNumberToObject(json, "exit_code", order->exit_code);
    if (order->crash) {
        cJSON_AddStringToObject(json, "crash", order->crash);
    }
    if (order->replay) {
        cJSON_AddStringToObject(json, "replay", order->replay);
    }
    node_versions_add_to(json, "only_on", order->only_on);
    if (order->trace) {
        cJSON_AddItemToObject(json, "trace", trace_to_json(order->trace));
    }
    return json;
}

Order *order_from_json(const cJSON *json) {
    g_autoptr(Order) order = g_new0(Order, 1);
    order->lines = json_to_strings(json_field(json, "lines"));
    order->ending = ending_named(json_string(json, "ending"));
    order->exit_code = json_int(json, "exit_code", 0);
    order->crash = g_strdup(json_string(json, "crash"));
    order->replay = g_strdup(json_string(json, "replay"));
    order->only_on = node_versions_from_json(json_field(json, "only_on"));
    if (!order->lines || order->ending == ENDINGS) {
        return NULL;
    }
    const cJSON *trace = json_field(json, "trace");
    order->trace = trace ? trace_from_json(trace, (int)g_strv_length(order->lines)) : NULL;
    return !trace || order->trace ? g_steal_pointer(&order) : NULL;
}

cJSON *orders_to_json(const GPtrArray *orders) {
    cJSON *json = cJSON_CreateArray();
    for (guint i = 0; i < orders->len; i++) {
        cJSON_AddItemToArray(json, order_to_json(orders->pdata[i]));
    }
    return json;
}

GPtrArray *orders_from_json(const cJSON *json) {
    if (!cJSON_IsArray(json)) {
        return NULL;
    }
    g_autoptr(GPtrArray) orders = orders_new();
    for (const cJSON *item = json->child; item; item = item->next) {
        Order *order = order_from_json(item);
        if (!order) {
            return NULL;
        }
        g_ptr_array_add(orders, order);
    }
    orders_sort(orders);
    return g_steal_pointer(&orders);
}
