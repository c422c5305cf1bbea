#include "key/key.h"

#include "key/names.h"

static const char *const VARIANT_NAMES[VARIANT_KINDS] = {"wrong-rule", "node-version", "stall"};

bool node_version_is_known(int version) {
    return version == 20 || version == 22 || version == 24 || version == 26;
}

static void variant_free(void *data) {
    Variant *variant = data;
    g_free(variant->id);
    g_free(variant->belief);
    g_free(variant->correction);
    g_ptr_array_unref(variant->orders);
    g_free(variant);
}

Key *key_new(void) {
    Key *key = g_new0(Key, 1);
    key->margin_ms = NO_MARGIN;
    key->variants = g_ptr_array_new_with_free_func(variant_free);
    return key;
}

void key_free(Key *key) {
    if (key) {
        g_free(key->hash);
        g_free(key->source_name);
        g_free(key->source);
        g_free(key->margin_advice);
        g_clear_pointer(&key->orders, g_ptr_array_unref);
        g_ptr_array_unref(key->variants);
        g_free(key);
    }
}

Variant *key_add_variant(Key *key, VariantKind kind, GPtrArray *orders) {
    Variant *variant = g_new0(Variant, 1);
    variant->kind = kind;
    variant->orders = orders;
    g_ptr_array_add(key->variants, variant);
    return variant;
}

static void write_variant(cJSON *json, const Variant *variant) {
    cJSON_AddStringToObject(json, "kind", VARIANT_NAMES[variant->kind]);
    if (variant->kind == VARIANT_WRONG_RULE) {
        cJSON_AddStringToObject(json, "id", variant->id);
        cJSON_AddStringToObject(json, "belief", variant->belief);
        cJSON_AddStringToObject(json, "correction", variant->correction);
    } else {
        cJSON_AddNumberToObject(json, "number", variant->number);
    }
    cJSON_AddItemToObject(json, "orders", orders_to_json(variant->orders));
}

cJSON *key_head_to_json(const Key *key) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "hash", key->hash);
    cJSON_AddStringToObject(json, "source_name", key->source_name);
    cJSON_AddStringToObject(json, "source", key->source);
    cJSON_AddNumberToObject(json, "node_version", key->node_version);
    cJSON_AddNumberToObject(json, "lag_ms", key->lag_ms);
    if (key->margin_ms != NO_MARGIN) {
        cJSON_AddNumberToObject(json, "margin_ms", key->margin_ms);
        cJSON_AddStringToObject(json, "margin_advice", key->margin_advice);
    }
    cJSON_AddBoolToObject(json, "depends_on_speed", key->depends_on_speed);
    cJSON_AddBoolToObject(json, "complete", key->complete);
    cJSON_AddNumberToObject(json, "schedules", key->schedules);
    cJSON *variants = cJSON_AddArrayToObject(json, "variants");
    for (guint i = 0; i < key->variants->len; i++) {
        write_variant(json_append_object(variants), key->variants->pdata[i]);
    }
    return json;
}

cJSON *key_to_json(const Key *key) {
    cJSON *json = key_head_to_json(key);
    cJSON_AddItemToObject(json, "orders", orders_to_json(key->orders));
    return json;
}

static bool read_variant(Key *key, const cJSON *json) {
    VariantKind kind = name_index(VARIANT_NAMES, VARIANT_KINDS, json_string(json, "kind"));
    GPtrArray *orders = orders_from_json(json_field(json, "orders"));
    if (!orders) {
        return false;
    }
    Variant *variant = key_add_variant(key, kind, orders);
    variant->number = json_int(json, "number", 0);
    variant->id = g_strdup(json_string(json, "id"));
    variant->belief = g_strdup(json_string(json, "belief"));
    variant->correction = g_strdup(json_string(json, "correction"));
    return kind == VARIANT_WRONG_RULE ? variant->id && variant->belief && variant->correction
                                      : kind < VARIANT_KINDS;
}

Key *key_from_head(const cJSON *json, GPtrArray *orders) {
    g_autoptr(Key) key = key_new();
    key->hash = g_strdup(json_string(json, "hash"));
    key->source_name = g_strdup(json_string(json, "source_name"));
    key->source = g_strdup(json_string(json, "source"));
    key->node_version = json_int(json, "node_version", 0);
    key->lag_ms = json_int(json, "lag_ms", 0);
    key->margin_ms = json_int(json, "margin_ms", NO_MARGIN);
    key->margin_advice = g_strdup(json_string(json, "margin_advice"));
    key->depends_on_speed = json_is_true(json, "depends_on_speed");
    key->complete = json_is_true(json, "complete");
    key->schedules = json_int(json, "schedules", 0);
    key->orders = orders;

    bool valid = key->hash && key->source_name && key->source && key->orders &&
                 key->orders->len > 0 && (key->margin_ms == NO_MARGIN || key->margin_advice);
    const cJSON *variant = NULL;
    cJSON_ArrayForEach(variant, json_field(json, "variants")) {
        valid = valid && read_variant(key, variant);
    }
    return valid ? g_steal_pointer(&key) : NULL;
}

Key *key_from_json(const cJSON *json) {
    return key_from_head(json, orders_from_json(json_field(json, "orders")));
}
