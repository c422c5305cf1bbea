/* The key: every order that an exercise can print. It is all that passes from the half of
 * loopgrade that runs code to the half that grades.
 *
 * A teaching key also has what-ifs and traces. Its first order always has a trace, and so do the
 * others unless the key is very large. */
#pragma once

#include "key/order.h"
#include "key/versions.h"

enum { DEFAULT_LAG_MS = 3, MAX_LAG_MS = 10000, DEFAULT_NODE_VERSION = 24, NO_MARGIN = -1 };

typedef enum {
    WHAT_IF_WRONG_RULE,   // all the orders if a misconception were true
    WHAT_IF_NODE_VERSION, // all the orders on another version of Node
    WHAT_IF_STALL,        // the orders that first become legal at a wider lag
    WHAT_IF_KINDS
} WhatIfKind;

/* What the program would print in other circumstances. A key has only the what-ifs that differ
 * from its own orders and whose search finished. Owns all its fields. */
typedef struct {
    WhatIfKind kind;
    int number; // the Node version, or the lag in ms
    char *id;   // wrong rules only: such as "promise-before-tick"
    GPtrArray *orders;
} WhatIf;

/* A file or folder of the exercise that some run loads or names, or that its C includes. Owns both
 * fields. */
typedef struct {
    char *path; // relative to the exercise's folder, which is "."
    char *text; // as it was before the run; NULL unless it is a small text file
} KeyFile;

/* Owns all its fields. */
typedef struct {
    char *hash;        // of everything that the orders depend on
    char *source_name; // the file that traces and replay strings refer to, such as "exercise.js"
    char *source;      // its text, as valid UTF-8
    bool is_module;    // an ES module, whatever its name
    int node_version;
    NodeVersions other_versions; // whose orders it holds too
    int lag_ms;
    int margin_ms;                      // the smallest lag at which the key grows, or NO_MARGIN
    CallSite margin_calls[RIVAL_CALLS]; // with a margin: those that then trade places
    bool depends_on_speed;              // it has another order if its own code runs slowly
    bool complete;                      // an incomplete key grades nobody
    int schedules;
    GPtrArray *orders;   // never empty
    GPtrArray *what_ifs; // of WhatIf
    GPtrArray *files;    // of KeyFile, sorted, without the source itself
    char **error_lines;  // all that some run writes to standard error, sorted; never NULL
} Key;

Key *key_new(void);
void key_free(Key *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_free)

static inline NodeVersions key_versions(const Key *key) {
    return node_versions_of(key->node_version) | key->other_versions;
}

/* The version of Node that an order's replay string and trace are for. */
static inline int key_version_of(const Key *key, const Order *order) {
    return order->only_on ? node_versions_oldest(order->only_on) : key->node_version;
}

/* Adds a what-if that takes over `orders`, and returns it, still owned by the key. */
WhatIf *key_add_what_if(Key *key, WhatIfKind kind, GPtrArray *orders);

/* Copies both; `text` may be NULL. */
void key_add_file(Key *key, const char *path, const char *text);
bool key_uses_file(const Key *key, const char *path);

/* The caller owns the result of each. Reading gives NULL if the JSON is malformed. */
cJSON *key_to_json(const Key *key);
Key *key_from_json(const cJSON *json);

/* As those, but for the head, which is all of a key except its own orders. Reading takes over
 * `orders`, also when it fails. */
cJSON *key_head_to_json(const Key *key);
Key *key_from_head(const cJSON *json, GPtrArray *orders);
