/* A promise's state machine, as ECMAScript defines it, so that each step takes as many jobs as it
 * does in Node. then.c builds the methods on it. */
#pragma once

#include "native/callbacks.h"

/* What a promise came to: a value, or the reason that it was rejected for. */
typedef Completion Settlement;

typedef struct Reaction Reaction;

/* Something that waits for a promise. When that settles, `react` runs as a job, and `derived`, if
 * any, is resolved or rejected with the result. */
struct Reaction {
    Settlement (*react)(const Reaction *reaction, Settlement settlement);
    const char *call; // Node's name for the method; static
    Closure closure;  // its line, at least, is set
    Promise *derived;
    void *data;
    size_t index;

    Promise *source;
    Reaction *next;
};

/* A pending promise, which lasts to the end of the run. */
Promise *promise_create(void);
/* `value` itself if it is a promise; else a promise fulfilled with it. */
Promise *promise_of(const void *value);

/* Rejects, fulfils, or adopts a value that is a promise. Only the first call has any effect. */
void promise_complete(Promise *promise, Settlement settlement);

/* Keeps a copy of `reaction`, and returns its derived promise. */
Promise *promise_subscribe(Promise *promise, Reaction reaction);
