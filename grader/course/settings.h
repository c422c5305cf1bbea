/* An exercise's settings: the fields of exercise.json. */
#pragma once

#include "key/versions.h"

typedef enum { ASK_ONE, ASK_ALL, ASK_WHICH, ASK_CODE } Ask;

/* As exercise.json and reports have it. */
const char *ask_name(Ask ask);

/* Beside a program, this file holds its `choices`. */
#define CHOICES_FILE "choices.json"
enum { MAX_CHOICES = 9 };

/* Owns all its fields. */
typedef struct {
    cJSON *texts; // the next three as they were given, perhaps in several languages
    const char *title, *question,
        *explanation; // of `texts`, in the chosen locale; each may be NULL
    char **titles;    // in every language; may be NULL
    double points;
    double partial_credit;
    Ask ask;
    GPtrArray *required;    // of char **: lines, an ending being the last. NULL: the whole key
    GPtrArray *also_accept; // likewise; possibly empty, never NULL
    GPtrArray *choices;     // likewise, for `ask: which`. NULL: they are picked from the key
    bool is_void;
    bool never_ends; // the author's word, where no state repeats
    int lag_ms;
    int node_version;            // of a list, the oldest,
    NodeVersions other_versions; // and the rest
    bool names_node_version;     // silences the warning that the key depends on the version
} Settings;

/* The defaults. */
Settings *settings_new(void);
/* Settings are counted: each of these calls, too, is matched by a settings_free. */
Settings *settings_share(Settings *settings);
void settings_free(Settings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)

/* `versions` is not empty. */
void settings_set_versions(Settings *settings, NodeVersions versions);

static inline NodeVersions settings_versions(const Settings *settings) {
    return node_versions_of(settings->node_version) | settings->other_versions;
}

/* The caller owns the result of each. A problem names `file` and the field. */
Settings *settings_from_json(const cJSON *json, const char *file, GError **error);
/* `shared`, with a variant's own fields: only those that may quote its lines are allowed. */
Settings *settings_of_variant(const Settings *shared, const cJSON *own, const char *file,
                              GError **error);
/* `settings`, with the orders of a CHOICES_FILE. */
Settings *settings_with_choices(const Settings *settings, const cJSON *choices, const char *file,
                                GError **error);
cJSON *settings_to_json(const Settings *settings);
