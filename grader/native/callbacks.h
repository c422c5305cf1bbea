/* Calling the exercise's functions, and catching what they throw. A throw is a long jump to the
 * nearest call made here, so it never crosses a frame of the runtime. */
#pragma once

#include "native/state.h"

/* One of the exercise's functions, with its argument and the line that handed it over. */
typedef struct {
    void (*function)(void);
    void *arg;
    enum lg_shape shape;
    int line;
} Closure;

/* These begin a call from `line`, and refuse a function that is NULL or of the wrong type. The
 * first kind runs later, so its argument must last; the second may take a value. */
Closure closure_of_callback(int line, lg_callback *callback, const void *arg);
Closure closure_of_handler(int line, struct lg_handler handler, const void *arg);

typedef struct {
    const void *value; // what was returned, or the message that was thrown
    int line;          // where it was thrown
    bool threw;
} Completion;

/* Calls the closure with as much of `error` and `value` as its shape takes. */
Completion closure_call(Closure closure, int error, const void *value);

/* A callback for the runtime, which owns it, that calls the closure with `value`. */
Callback closure_callback(Closure closure, const void *value);

/* Throws `message`, which must last to the end of the run, from the current line. */
G_GNUC_NORETURN void native_throw(const char *message);
