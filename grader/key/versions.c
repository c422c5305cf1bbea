#include "key/versions.h"

#include <glib.h>

static const NodeVersion VERSIONS[] = {
    {.number = 20,
     .hangs_up_with_data = IN_ALL_RELEASES,
     .module_runs_in_poll = true,
     .drains_before_check = true,
     .module_throw_jobs = 3,
     .brackets_symbol_keys = true},
    {.number = 22,
     .hangs_up_with_data = IN_SOME_RELEASES,
     .drains_before_check = true,
     .module_throw_jobs = 4,
     .exit_event_tells_of_await = true,
     .brackets_symbol_keys = true,
     .marks_followers_first = true},
    {.number = 24,
     .keeps_unused_socket = IN_SOME_RELEASES,
     .hangs_up_with_data = IN_SOME_RELEASES,
     .drains_before_check = true,
     .module_throw_jobs = 4,
     .exit_event_tells_of_await = true,
     .closes_on_rejection = true,
     .marks_followers_first = true},
    {.number = 26,
     .new_connection_is_idle = IN_SOME_RELEASES,
     .keeps_unused_socket = IN_ALL_RELEASES,
     .whole_file_in_a_trip = true,
     .module_throw_jobs = 4,
     .sort_seeks_run_from = 8,
     .exit_event_tells_of_await = true,
     .closes_on_rejection = true,
     .checks_paths_at_once = true,
     .marks_followers_first = true,
     .puts_done_first = true},
};

const NodeVersion *node_version_at(size_t index) {
    return index < G_N_ELEMENTS(VERSIONS) ? &VERSIONS[index] : NULL;
}

const NodeVersion *node_version_find(int number) {
    for (size_t i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        if (VERSIONS[i].number == number) {
            return &VERSIONS[i];
        }
    }
    return NULL;
}

NodeVersions node_versions_of(int number) {
    const NodeVersion *version = node_version_find(number);
    return version ? 1U << (version - VERSIONS) : 0;
}

int node_versions_oldest(NodeVersions versions) {
    return VERSIONS[g_bit_nth_lsf(versions, -1)].number;
}

char *node_versions_text(NodeVersions versions) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        if (versions & 1U << i) {
            g_string_append_printf(text, "%s%d", text->len > 0 ? "/" : "", VERSIONS[i].number);
        }
    }
    return g_string_free(text, false);
}

void node_versions_add_to(cJSON *json, const char *name, NodeVersions versions) {
    cJSON *list = versions ? cJSON_AddArrayToObject(json, name) : NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        if (versions & 1U << i) {
            cJSON_AddItemToArray(list, cJSON_CreateNumber(VERSIONS[i].number));
        }
    }
}

NodeVersions node_versions_from_json(const cJSON *list) {
    NodeVersions versions = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, list) {
        bool is_whole = cJSON_IsNumber(item) && item->valuedouble == item->valueint;
        if (!is_whole || !node_version_is_known(item->valueint)) {
            return 0;
        }
        versions |= node_versions_of(item->valueint);
    }
    return versions;
}
