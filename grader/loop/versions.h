/* Where the supported versions of Node schedule differently. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int number;
    bool module_runs_in_poll;  // an ES module's body runs in a poll phase, not before the loop
    bool drains_before_check;  // which shows only in what a handled throw left stranded
    bool whole_file_in_a_trip; // readFile and writeFile open, transfer and close in one trip
} NodeVersion;

/* `number` is one that node_version_is_known() accepts. */
const NodeVersion *node_version(int number);
/* NULL past the last. */
const NodeVersion *node_version_at(size_t index);
