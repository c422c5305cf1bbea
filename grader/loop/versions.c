#include "loop/versions.h"

#include <glib.h>

static const NodeVersion VERSIONS[] = {
    {.number = 20, .drains_before_check = true, .module_runs_in_poll = true},
    {.number = 22, .drains_before_check = true},
    {.number = 24, .drains_before_check = true},
    {.number = 26, .whole_file_in_a_trip = true},
};

const NodeVersion *node_version_at(size_t index) {
    return index < G_N_ELEMENTS(VERSIONS) ? &VERSIONS[index] : NULL;
}

const NodeVersion *node_version(int number) {
    for (size_t i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        if (VERSIONS[i].number == number) {
            return &VERSIONS[i];
        }
    }
    g_assert_not_reached();
}
