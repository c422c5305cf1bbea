/* Small additions to cJSON. Results are borrowed from the tree unless it says otherwise. */
#pragma once

#include <cJSON.h>
#include <glib.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

cJSON *json_field(const cJSON *object, const char *name);
/* NULL if the field is absent or no string. */
const char *json_string(const cJSON *object, const char *name);
/* `fallback` if the field is absent or no number that an int holds. */
int json_int(const cJSON *object, const char *name, int fallback);
bool json_is_true(const cJSON *object, const char *name);

/* Appends a new, empty object to `array` and returns it. */
cJSON *json_append_object(cJSON *array);
/* A new array of a NULL-terminated list's strings; the caller owns it. */
cJSON *json_from_strings(const char *const *strings);
/* A copy of an array of strings, for g_strfreev; NULL if `array` is anything else. */
char **json_to_strings(const cJSON *array);
