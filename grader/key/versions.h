/* The supported versions of Node, and where they differ. */
#pragma once

#include "base/json.h"

/* The rows of the table in versions.c, for messages. */
#define NODE_VERSION_NAMES "20, 22, 24 or 26"

typedef enum { IN_NO_RELEASE, IN_SOME_RELEASES, IN_ALL_RELEASES } Releases;

typedef struct {
    int number;

    // In the loop.
    bool module_runs_in_poll;  // an ES module's body runs in a poll phase, not before the loop
    bool drains_before_check;  // which shows only in what a handled throw left stranded
    bool whole_file_in_a_trip; // readFile and writeFile open, transfer and close in one trip
    /* Before libuv 1.52, a socket that is over both ways reports its end with its last data. */
    Releases hangs_up_with_data;

    // In JavaScript alone.
    Releases new_connection_is_idle; // to an HTTP server, until its first byte
    Releases keeps_unused_socket;    // an agent, that of a request which is destroyed at once
    int module_throw_jobs;           // generations of jobs that run before a module's throw counts
    int sort_seeks_run_from;         // a shorter array is sorted by insertion alone
    bool exit_event_tells_of_await;  // its argument is 13 if a top-level await never settled
    bool closes_on_rejection;        // for await ends a generator that yields a rejected promise
    bool brackets_symbol_keys;       // console.log shows { [Symbol(a)]: 1 }
    bool checks_paths_at_once;  // fs.promises.readFile and writeFile reject a bad one a job sooner
    bool marks_followers_first; // AbortSignal.any's signal is aborted before any listener runs
    bool puts_done_first;       // events.on yields { done, value }
} NodeVersion;

/* NULL if `number` is not that of a supported version. */
const NodeVersion *node_version_find(int number);
/* NULL past the last. */
const NodeVersion *node_version_at(size_t index);

static inline bool node_version_is_known(int number) {
    return node_version_find(number) != NULL;
}

/* A set of supported versions; 0 is the empty one. */
typedef unsigned NodeVersions;

/* Empty if `number` is not that of a supported version. */
NodeVersions node_versions_of(int number);
int node_versions_oldest(NodeVersions versions);
/* Such as "22/24". The caller frees it. */
char *node_versions_text(NodeVersions versions);
/* As a list of numbers. An empty set adds no field, and a list with anything else reads as empty.
 */
void node_versions_add_to(cJSON *json, const char *name, NodeVersions versions);
NodeVersions node_versions_from_json(const cJSON *list);
