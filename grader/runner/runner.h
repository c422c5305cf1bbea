/* Running exercises: making keys, replaying an order, live runs. Programs run in child processes,
 * in scratch folders that are gone on return, also after an interrupt. The calling process must
 * have no other threads. */
#pragma once

#include "course/exercise.h"
#include "key/key.h"

#include <stdint.h>

/* A request for one key. The exercise's settings give the lag and the Node version. */
typedef struct {
    const Exercise *exercise;
    Key *key;      // on return, either a key, complete or not,
    GError *error; // or why there is none. The caller owns both
} KeyJob;

typedef struct {
    bool teaching; // with traces and what-ifs
    bool no_cache;
} KeyOptions;

/* Does the jobs in parallel, with a progress bar if standard error is a terminal. Where an
 * exercise has twins, both are searched and must agree. */
void make_keys(KeyJob *jobs, size_t count, KeyOptions options);
/* The same for one exercise; the caller owns the key. */
Key *make_key(const Exercise *exercise, KeyOptions options, GError **error);

/* The order that a replay string leads to, with its trace. The caller owns it. */
Order *replay_order(const Exercise *exercise, const char *replay, GError **error);

typedef struct {
    int runs;
    int budget_ms; // if above 0, no run starts after this long
    uint32_t seed;
} LiveOptions;

/* Owns all its fields. */
typedef struct {
    int runs;          // made, the stalled ones included
    int stalled;       // set aside because the machine broke a rule of the lag model
    GPtrArray *orders; // what the others printed
    int *seen;         // how often, for each of `orders`
} LiveRuns;

/* The caller owns the result. */
LiveRuns *run_live(const Exercise *exercise, LiveOptions options, GError **error);
void live_runs_free(LiveRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveRuns, live_runs_free)

/* The id of the index-th misconception that teaching keys try; NULL past the last. */
const char *misconception_id(size_t index);
