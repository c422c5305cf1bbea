/* The bytes are fields, each ended by NUL: first the key's head as JSON, and then its orders. An
 * empty field stands for NULL, and any other starts with a mark, so that "" is not taken for it. */
#include "key/flat.h"

#include <stdlib.h>

typedef struct {
    const char *next, *end;
} Fields;

static void put(GString *bytes, const char *text) {
    if (text) {
        g_string_append_c(bytes, '=');
        g_string_append(bytes, text);
    }
    g_string_append_c(bytes, '\0');
}

static const char *take(Fields *fields) {
    if (fields->next >= fields->end) {
        return NULL;
    }
    const char *field = fields->next;
    fields->next += strlen(field) + 1;
    return *field ? field + 1 : NULL;
}

static void put_json(GString *bytes, cJSON *owned_json) {
    char *text = owned_json ? cJSON_PrintUnformatted(owned_json) : NULL;
    put(bytes, text);
    cJSON_free(text);
    cJSON_Delete(owned_json);
}

static void put_order(GString *bytes, const Order *order) {
    for (char **line = order->lines; *line; line++) {
        put(bytes, *line);
    }
    put(bytes, NULL);
    put(bytes, order->crash);
    put(bytes, order->replay);
    put_json(bytes, order->trace ? trace_to_json(order->trace) : NULL);
    g_autofree char *numbers = g_strdup_printf("%d %u", order->exit_code, order->only_on);
    put(bytes, numbers);
    put(bytes, ending_name(order->ending));
}

static Order *take_order(Fields *fields) {
    size_t count = 0;
    for (Fields ahead = *fields; take(&ahead);) {
        count++;
    }
    g_autoptr(Order) order = g_new0(Order, 1);
    order->lines = g_new(char *, count + 1);
    for (size_t i = 0; i <= count; i++) {
        order->lines[i] = g_strdup(take(fields));
    }
    order->crash = g_strdup(take(fields));
    order->replay = g_strdup(take(fields));
    const char *trace = take(fields);
    if (trace) {
        g_autoptr(cJSON) json = cJSON_Parse(trace);
        order->trace = trace_from_json(json, (int)count);
    }
    const char *numbers = take(fields);
    order->ending = ending_named(take(fields));
    if (!numbers || order->ending == ENDINGS || (trace && !order->trace)) {
        return NULL;
    }
    char *rest = NULL;
    order->exit_code = (int)strtol(numbers, &rest, 10);
    order->only_on = (NodeVersions)strtoul(rest, NULL, 10);
    return g_steal_pointer(&order);
}

GString *key_flatten(const Key *key) {
    GString *bytes = g_string_new(NULL);
    put_json(bytes, key_head_to_json(key));
    for (guint i = 0; i < key->orders->len; i++) {
        put_order(bytes, key->orders->pdata[i]);
    }
    return bytes;
}

Key *key_unflatten(const char *bytes, size_t size) {
    Fields fields = {bytes, bytes + size};
    g_autoptr(cJSON) head = cJSON_Parse(take(&fields));
    g_autoptr(GPtrArray) orders = orders_new();
    while (fields.next < fields.end) {
        Order *order = take_order(&fields);
        if (!order) {
            return NULL;
        }
        g_ptr_array_add(orders, order);
    }
    return key_from_head(head, g_steal_pointer(&orders));
}
