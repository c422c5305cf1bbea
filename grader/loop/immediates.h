/* setImmediate. */
#pragma once

#include "loop/task.h"

typedef struct Immediate Immediate;

/* The caller owns an Immediate, and keeps it in the run's heap while the runtime holds its
 * callback. It may read the first two fields. */
struct Immediate {
    bool pending, has_ref;

    Task task;
    GQueue *queue;
};

void immediate_start(Runtime *runtime, Immediate *immediate, Callback callback);
void immediate_clear(Runtime *runtime, Immediate *immediate);
void immediate_set_ref(Runtime *runtime, Immediate *immediate, bool has_ref);
