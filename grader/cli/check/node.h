/* Running an exercise on a real Node. */
#pragma once

#include "course/exercise.h"
#include "key/key.h"

/* Owns its fields. */
typedef struct {
    char *program; // an absolute path
    int version;   // one for which there are keys
} Node;

/* `path` is a file, or a name on the PATH. The caller owns the result. */
Node *node_open(const char *path, GError **error);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

typedef struct {
    Order *order;
    int duration_ms;
    int delay_ms; // for how much of that the machine is known to have held Node up
} NodeRun;

/* Runs the exercise's JavaScript program in a new copy of its folder. `key` tells how long to
 * wait. The caller owns the order, which is NULL on failure. */
NodeRun node_run(const Node *node, const Exercise *exercise, const Key *key, GError **error);

/* How long a run must take: unlike ours, a real Node cannot skip its waits. */
int node_run_ms(const Key *key);
