/* An exercise's settings: the fields of exercise.json. */
#pragma once

#include "base/json.h"

typedef enum { ASK_ONE, ASK_ALL } Ask;

/* Owns all its fields. */
typedef struct {
    char *title, *question, *explanation; // each may be NULL
    double points;
    double partial_credit;
    Ask ask;
    GPtrArray *required;    // of char **: lines, an ending being the last. NULL: the whole key
    GPtrArray *also_accept; // likewise; possibly empty, never NULL
    bool is_void;
    bool never_ends; // the author's word, where no state repeats
    int lag_ms;
    int node_version;
    bool names_node_version; // silences the warning that the key depends on the version
} Settings;

/* The defaults. */
Settings *settings_new(void);
/* Settings are counted: each of these calls, too, is matched by a settings_free. */
Settings *settings_share(Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* The caller owns the result of each. A problem names `file` and the field. */
Settings *settings_from_json(const cJSON *json, const char *file, GError **error);
/* `shared`, with a variant's own fields: only those that may quote its lines are allowed. */
Settings *settings_of_variant(const Settings *shared, const cJSON *own, const char *file,
                              GError **error);
cJSON *settings_to_json(const Settings *settings);
