#include "key/versions.h"

#include <glib.h>

static const NodeVersion VERSIONS[] = {
    {.number = 20,
     .module_runs_in_poll = true,
     .drains_before_check = true,
     .module_throw_jobs = 3,
     .brackets_symbol_keys = true},
    {.number = 22,
     .drains_before_check = true,
     .module_throw_jobs = 4,
     .exit_event_tells_of_await = true,
     .brackets_symbol_keys = true,
     .marks_followers_first = true},
    {.number = 24,
     .drains_before_check = true,
     .module_throw_jobs = 4,
     .exit_event_tells_of_await = true,
     .closes_on_rejection = true,
     .marks_followers_first = true},
    {.number = 26,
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
