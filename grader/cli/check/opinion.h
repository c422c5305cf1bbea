/* Real Node's opinion of a key. */
#pragma once

#include "cli/check/node.h"
#include "cli/check/steps.h"

/* Borrows its fields. */
typedef struct {
    const Node *node;
    bool was_asked_for; // else it was found on the PATH, and is used only where that is quick
    LiveOptions runs;
    bool no_cache;
} Opinion;

/* Runs the JavaScript program, if there is one. Returns whether Node was given it. */
bool check_on_node(const Subject *subject, const Opinion *opinion);
