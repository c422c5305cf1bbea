/* Refusing file calls whose results would depend on luck or on the machine. */
#pragma once

#include "io/files.h"
#include "loop/pool.h"

/* The system calls by which a call takes effect. */
typedef enum { STEP_NONE, STEP_WHOLE, STEP_OPEN, STEP_WRITE, STEP_MEASURE, STEP_READ } FileStep;

/* A call, from its start until its callback runs. Owns its paths. */
typedef struct {
    GList link;
    Runtime *runtime;
    FileCall *call;
    char *path, *target; // absolute; the target may be NULL
    Callback done;
    bool is_asynchronous;
    Request *request; // NULL unless it is at the pool

    // For overlap.c.
    FileStep next_step;
    bool is_contended;
    size_t known_size; // what a whole-file read was told; 0 makes it read to the end
} OpenCall;

bool call_changes_file(const FileCall *call);

/* Refuses a call that reaches outside the working folder, or that overlaps an open one in a way
 * that overlap.h does not cover. The result is in the disk's open_calls. */
OpenCall *open_call_new(Runtime *runtime, FileCall *call);
void open_call_free(OpenCall *open);
