/* What the explainer knows of each kind of callback. A new queue is a row in each table of kinds.c,
 * and its sentences. */
#pragma once

#include "explain/explanation.h"
#include "key/trace.h"

/* Where callbacks wait, in the order in which the loop serves them. */
typedef enum {
    QUEUE_TICKS,
    QUEUE_JOBS,
    QUEUE_TIMERS,
    QUEUE_PENDING,
    QUEUE_IO,
    QUEUE_THREADS,   // jobs that the pool is working on,
    QUEUE_NO_THREAD, // and calls that wait for those
    QUEUE_MAIL,      // between the main thread and its workers
    QUEUE_IMMEDIATES,
    QUEUE_CLOSE,
    QUEUES
} Queue;

/* In the chosen locale. */
const char *queue_name(Queue queue);
/* Whether a view leaves the queue out of a run that does not use it. */
bool queue_is_rare(Queue queue);
/* QUEUES for the script and the last events, which wait in none. */
Queue queue_of(TaskKind kind);

/* The rule by which callbacks of this kind get their turn. */
Sentence rule_of_kind(TaskKind kind);

/* Such as "the setTimeout callback (line 4)". Two callbacks may have the same name. */
Argument name_task(const TraceTask *task);
/* Such as "readFile (line 4)". */
Argument name_request(const TraceTask *io);
/* Such as "the 10 ms setTimeout on line 4". */
Argument name_call(CallSite site);
