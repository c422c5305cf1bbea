#include "key/code_key.h"

static void scenario_free(void *data) {
    Scenario *scenario = data;
    g_free(scenario->path);
    g_clear_pointer(&scenario->orders, g_ptr_array_unref);
    g_free(scenario);
}

CodeKey *code_key_new(const char *starter_name) {
    CodeKey *key = g_new(CodeKey, 1);
    *key = (CodeKey){.starter_name = g_strdup(starter_name),
                     .files = cJSON_CreateObject(),
                     .scenarios = g_ptr_array_new_with_free_func(scenario_free)};
    return key;
}

void code_key_free(CodeKey *key) {
    if (key) {
        g_free(key->hash);
        g_free(key->starter_name);
        cJSON_Delete(key->files);
        g_ptr_array_unref(key->scenarios);
        g_free(key);
    }
}

Scenario *code_key_add_scenario(CodeKey *key, const char *path) {
    Scenario *scenario = g_new0(Scenario, 1);
    scenario->path = g_strdup(path);
    g_ptr_array_add(key->scenarios, scenario);
    return scenario;
}

char *code_key_starter(const CodeKey *key) {
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(json_string(key->files, key->starter_name), &size);
    return g_utf8_make_valid((const char *)bytes, (gssize)size);
}

bool path_is_hidden(const char *path) {
    return g_str_has_prefix(path, HIDDEN_FOLDER);
}

bool code_key_lacks_tests(const CodeKey *key) {
    return g_str_equal(((const Scenario *)key->scenarios->pdata[0])->path, key->starter_name);
}

cJSON *code_key_to_json(const CodeKey *key) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "hash", key->hash);
    cJSON_AddStringToObject(json, "starter_name", key->starter_name);
    cJSON_AddItemToObject(json, "files", cJSON_Duplicate(key->files, true));
    cJSON *scenarios = cJSON_AddArrayToObject(json, "scenarios");
    for (guint i = 0; i < key->scenarios->len; i++) {
        const Scenario *scenario = key->scenarios->pdata[i];
        cJSON *item = json_append_object(scenarios);
        cJSON_AddStringToObject(item, "path", scenario->path);
        cJSON_AddNumberToObject(item, "schedules", scenario->schedules);
        cJSON_AddItemToObject(item, "orders", orders_to_json(scenario->orders));
    }
    return json;
}

static bool has_file(const CodeKey *key, const char *path) {
    return path && json_string(key->files, path);
}

static bool read_scenario(CodeKey *key, const cJSON *json) {
    Scenario *scenario = code_key_add_scenario(key, json_string(json, "path"));
    scenario->schedules = json_int(json, "schedules", 0);
    scenario->orders = orders_from_json(json_field(json, "orders"));
    return has_file(key, scenario->path) && scenario->orders && scenario->orders->len > 0;
}

CodeKey *code_key_from_json(const cJSON *json) {
    g_autoptr(CodeKey) key = code_key_new(json_string(json, "starter_name"));
    key->hash = g_strdup(json_string(json, "hash"));
    bool valid = key->hash != NULL;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(json, "files")) {
        valid = valid && item->string && cJSON_IsString(item) &&
                cJSON_AddStringToObject(key->files, item->string, item->valuestring);
    }
    cJSON_ArrayForEach(item, json_field(json, "scenarios")) {
        valid = valid && read_scenario(key, item);
    }
    valid = valid && has_file(key, key->starter_name) && key->scenarios->len > 0;
    return valid ? g_steal_pointer(&key) : NULL;
}
