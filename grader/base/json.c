#include "base/json.h"

cJSON *json_field(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

const char *json_string(const cJSON *object, const char *name) {
    return cJSON_GetStringValue(json_field(object, name));
}

int json_int(const cJSON *object, const char *name, int fallback) {
    const cJSON *field = json_field(object, name);
    return cJSON_IsNumber(field) && field->valuedouble == field->valueint ? field->valueint
                                                                          : fallback;
}

bool json_is_true(const cJSON *object, const char *name) {
    return cJSON_IsTrue(json_field(object, name));
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

cJSON *json_from_strings(const char *const *strings) {
    cJSON *array = cJSON_CreateArray();
    for (; *strings; strings++) {
        cJSON_AddItemToArray(array, cJSON_CreateString(*strings));
    }
    return array;
}

char **json_to_strings(const cJSON *array) {
    if (!cJSON_IsArray(array)) {
        return NULL;
    }
    g_auto(GStrv) strings = g_new0(char *, (gsize)cJSON_GetArraySize(array) + 1);
    size_t count = 0;
    for (const cJSON *item = array->child; item; item = item->next) {
        if (!cJSON_IsString(item)) {
            return NULL;
        }
        strings[count++] = g_strdup(item->valuestring);
    }
    return g_steal_pointer(&strings);
}
