#include "key/key.h"

#include "key/names.h"

static const char *const WHAT_IF_NAMES[WHAT_IF_KINDS] = {"wrong-rule", "node-version", "stall"};

static void what_if_free(void *data) {
    WhatIf *what_if = data;
    g_free(what_if->id);
    g_ptr_array_unref(what_if->orders);
    g_free(what_if);
}

static void key_file_free(void *data) {
    KeyFile *file = data;
    g_free(file->path);
    g_free(file->text);
    g_free(file);
}

void key_add_file(Key *key, const char *path, const char *text) {
    KeyFile file = {g_strdup(path), g_strdup(text)};
    g_ptr_array_add(key->files, g_memdup2(&file, sizeof file));
}

bool key_uses_file(const Key *key, const char *path) {
    for (guint i = 0; i < key->files->len; i++) {
        if (g_str_equal(((const KeyFile *)key->files->pdata[i])->path, path)) {
            return true;
        }
    }
    return false;
}

Key *key_new(void) {
    Key *key = g_new0(Key, 1);
    key->margin_ms = NO_MARGIN;
    key->what_ifs = g_ptr_array_new_with_free_func(what_if_free);
    key->files = g_ptr_array_new_with_free_func(key_file_free);
    key->error_lines = g_new0(char *, 1);
    return key;
}

void key_free(Key *key) {
    if (key) {
        g_free(key->hash);
        g_free(key->source_name);
        g_free(key->source);
        g_clear_pointer(&key->orders, g_ptr_array_unref);
        g_ptr_array_unref(key->what_ifs);
        g_ptr_array_unref(key->files);
        g_strfreev(key->error_lines);
        g_free(key);
    }
}

WhatIf *key_add_what_if(Key *key, WhatIfKind kind, GPtrArray *orders) {
    WhatIf *what_if = g_new0(WhatIf, 1);
    what_if->kind = kind;
    what_if->orders = orders;
    g_ptr_array_add(key->what_ifs, what_if);
    return what_if;
}

static void write_what_if(cJSON *json, const WhatIf *what_if) {
    cJSON_AddStringToObject(json, "kind", WHAT_IF_NAMES[what_if->kind]);
    if (what_if->kind == WHAT_IF_WRONG_RULE) {
        cJSON_AddStringToObject(json, "id", what_if->id);
    } else {
        cJSON_AddNumberToObject(json, "number", what_if->number);
    }
    cJSON_AddItemToObject(json, "orders", orders_to_json(what_if->orders));
}

cJSON *key_head_to_json(const Key *key) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "hash", key->hash);
    cJSON_AddStringToObject(json, "source_name", key->source_name);
    cJSON_AddStringToObject(json, "source", key->source);
    cJSON_AddBoolToObject(json, "is_module", key->is_module);
    cJSON_AddNumberToObject(json, "node_version", key->node_version);
    node_versions_add_to(json, "other_node_versions", key->other_versions);
    cJSON_AddNumberToObject(json, "lag_ms", key->lag_ms);
    if (key->margin_ms != NO_MARGIN) {
        cJSON_AddNumberToObject(json, "margin_ms", key->margin_ms);
        cJSON_AddItemToObject(json, "margin_calls", calls_to_json(key->margin_calls));
    }
    cJSON_AddBoolToObject(json, "depends_on_speed", key->depends_on_speed);
    cJSON_AddBoolToObject(json, "complete", key->complete);
    cJSON_AddNumberToObject(json, "schedules", key->schedules);
    cJSON *what_ifs = cJSON_AddArrayToObject(json, "variants");
    for (guint i = 0; i < key->what_ifs->len; i++) {
        write_what_if(json_append_object(what_ifs), key->what_ifs->pdata[i]);
    }
    cJSON *files = cJSON_AddArrayToObject(json, "files");
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        cJSON *entry = json_append_object(files);
        cJSON_AddStringToObject(entry, "path", file->path);
        if (file->text) {
            cJSON_AddStringToObject(entry, "text", file->text);
        }
    }
    cJSON_AddItemToObject(json, "error_lines",
                          json_from_strings((const char *const *)key->error_lines));
    return json;
}

cJSON *key_to_json(const Key *key) {
    cJSON *json = key_head_to_json(key);
    cJSON_AddItemToObject(json, "orders", orders_to_json(key->orders));
    return json;
}

static bool read_what_if(Key *key, const cJSON *json) {
    WhatIfKind kind = name_index(WHAT_IF_NAMES, WHAT_IF_KINDS, json_string(json, "kind"));
    GPtrArray *orders = orders_from_json(json_field(json, "orders"));
    if (!orders) {
        return false;
    }
    WhatIf *what_if = key_add_what_if(key, kind, orders);
    what_if->number = json_int(json, "number", 0);
    what_if->id = g_strdup(json_string(json, "id"));
    return kind == WHAT_IF_WRONG_RULE ? what_if->id != NULL : kind < WHAT_IF_KINDS;
}

Key *key_from_head(const cJSON *json, GPtrArray *orders) {
    g_autoptr(Key) key = key_new();
    key->hash = g_strdup(json_string(json, "hash"));
    key->source_name = g_strdup(json_string(json, "source_name"));
    key->source = g_strdup(json_string(json, "source"));
    key->is_module = json_is_true(json, "is_module");
    key->node_version = json_int(json, "node_version", 0);
    key->other_versions = node_versions_from_json(json_field(json, "other_node_versions"));
    key->lag_ms = json_int(json, "lag_ms", 0);
    key->margin_ms = json_int(json, "margin_ms", NO_MARGIN);
    calls_from_json(json_field(json, "margin_calls"), key->margin_calls);
    key->depends_on_speed = json_is_true(json, "depends_on_speed");
    key->complete = json_is_true(json, "complete");
    key->schedules = json_int(json, "schedules", 0);
    key->orders = orders;

    bool valid =
        key->hash && key->source_name && key->source && key->orders && key->orders->len > 0;
    const cJSON *what_if = NULL;
    cJSON_ArrayForEach(what_if, json_field(json, "variants")) {
        valid = valid && read_what_if(key, what_if);
    }
    const cJSON *file = NULL;
    cJSON_ArrayForEach(file, json_field(json, "files")) {
        valid = valid && json_string(file, "path");
        key_add_file(key, json_string(file, "path"), json_string(file, "text"));
    }
    char **error_lines = json_to_strings(json_field(json, "error_lines"));
    if (error_lines) {
        g_strfreev(key->error_lines);
        key->error_lines = error_lines;
    }
    return valid ? g_steal_pointer(&key) : NULL;
}

Key *key_from_json(const cJSON *json) {
    return key_from_head(json, orders_from_json(json_field(json, "orders")));
}
