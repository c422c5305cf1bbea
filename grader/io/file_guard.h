/* Refusing file calls whose results would depend on luck or on the machine. */
#pragma once

#include "io/files.h"
#include "loop/pool.h"

/* A call, from its start until its callback runs. Owns its paths. */
typedef struct {
    GList link;
    Runtime *runtime;
    FileCall *call;
    char *path, *target; // absolute; the target may be NULL
    Callback done;
    const Request *request; // NULL for a synchronous call
    bool performed;
} OpenCall;

/* Refuses a call that reaches outside the working folder, or that overlaps an open one while either
 * changes the file; two appends may overlap. The result is in the disk's open_calls. */
OpenCall *open_call_new(Runtime *runtime, FileCall *call);
void open_call_free(OpenCall *open);
