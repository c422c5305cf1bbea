/* Work in child processes, one to a core at a time, each with a scratch folder. Neither a process
 * nor a folder is left behind, even after an interrupt. */
#pragma once

#include "base/json.h"

typedef struct {
    /* Runs in the child. Its result, which it need not free, goes to the parent. */
    cJSON *(*work)(const void *data, const char *scratch, GError **error);
    const void *data;

    char *result;  // on return, either the result as JSON text,
    GError *error; // or why there is none. The caller owns both
} Child;

/* `label` is for the progress bar, and may be NULL. */
void children_run(Child *children, size_t count, const char *label);
