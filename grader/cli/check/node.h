/* Running an exercise on a real Node. No process or scratch folder outlives a call, also after an
 * interrupt. */
#pragma once

#include "runner/runner.h"

/* Owns its fields. */
typedef struct {
    char *program; // an absolute path
    int version;   // one that node_version_is_known
} Node;

/* `path` is a file, or a name on the PATH. The caller owns the result. */
Node *node_open(const char *path, GError **error);
void node_free(Node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Node, node_free)

/* The orders that the exercise's JavaScript program printed in *runs runs, each in a new copy of
 * its folder. `key` tells how long to wait. The runs end early at an order that it lacks. The
 * caller owns the result. */
GPtrArray *node_orders(const Node *node, const Exercise *exercise, const Key *key,
                       LiveOptions options, int *runs, GError **error);
