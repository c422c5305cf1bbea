/* Timeouts, intervals and immediates. What the exercise holds must last to the end of the run, so
 * it is small, and the runtime's larger record exists only while the callback is wanted. */
#include "loop/timers.h"
#include "loop/immediates.h"
#include "native/process.h"

typedef struct lg_timeout {
    Tag tag;
    int delay_ms; // as the runtime coerced it
    Closure closure;
    Timer *timer; // NULL unless the runtime holds the callback
    int holds;    // two while a refresh replaces the callback
    bool has_ref, cleared;
} Timeout;

static Outcome run_timeout(void *data) {
    const Timeout *timeout = data;
    return process_finish_callback(closure_call(timeout->closure, 0, NULL));
}

static void release_timeout(void *data) {
    Timeout *timeout = data;
    if (--timeout->holds == 0) {
        timeout->delay_ms = timeout->timer->delay_ms;
        g_clear_pointer(&timeout->timer, heap_free);
    }
}

static Callback hold_timeout(Timeout *timeout) {
    timeout->holds++;
    return (Callback){run_timeout, release_timeout, timeout};
}

static Timeout *arm(Timeout *timeout, double ms, bool repeats) {
    timeout->timer = heap_new(Timer);
    timer_start(native.runtime, timeout->timer, hold_timeout(timeout), ms, repeats);
    if (timeout->timer && !timeout->has_ref) {
        timer_set_ref(native.runtime, timeout->timer, false);
    }
    return timeout;
}

static Timeout *timeout_new(int line, lg_callback *callback, const void *arg) {
    Timeout *timeout = heap_new(Timeout);
    timeout->tag = TAG_TIMEOUT;
    timeout->closure = closure_of_callback(line, callback, arg);
    timeout->has_ref = true;
    return timeout;
}

Timeout *lg_set_timeout(int line, lg_callback *callback, const void *arg, double ms) {
    return arm(timeout_new(line, callback, arg), ms, false);
}

Timeout *lg_set_interval(int line, lg_callback *callback, const void *arg, double ms) {
    return arm(timeout_new(line, callback, arg), ms, true);
}

void lg_clear_timeout(int line, Timeout *timeout) {
    if (!timeout) {
        return;
    }
    native_expect_object(line, timeout, TAG_TIMEOUT);
    timeout->cleared = true;
    if (timeout->timer) {
        timer_clear(native.runtime, timeout->timer);
    }
}

Timeout *lg_timeout_refresh(int line, Timeout *timeout) {
    native_expect_object(line, timeout, TAG_TIMEOUT);
    if (timeout->cleared) {
        return timeout;
    }
    if (!timeout->timer) {
        return arm(timeout, timeout->delay_ms, false);
    }
    timer_refresh(native.runtime, timeout->timer, hold_timeout(timeout));
    return timeout;
}

Timeout *lg_timeout_set_ref(int line, Timeout *timeout, bool has_ref) {
    native_expect_object(line, timeout, TAG_TIMEOUT);
    timeout->has_ref = has_ref;
    if (timeout->timer) {
        timer_set_ref(native.runtime, timeout->timer, has_ref);
    }
    return timeout;
}

bool lg_timeout_has_ref(int line, Timeout *timeout) {
    native_expect_object(line, timeout, TAG_TIMEOUT);
    return timeout->has_ref;
}

typedef struct lg_immediate {
    Tag tag;
    Immediate *queued; // NULL unless the runtime holds the callback
} ImmediateHandle;

typedef struct {
    Immediate immediate;
    Closure closure;
    ImmediateHandle *handle;
} QueuedImmediate;

static Outcome run_immediate(void *data) {
    const QueuedImmediate *queued = data;
    return process_finish_callback(closure_call(queued->closure, 0, NULL));
}

static void release_immediate(void *data) {
    QueuedImmediate *queued = data;
    queued->handle->queued = NULL;
    heap_free(queued);
}

ImmediateHandle *lg_set_immediate(int line, lg_callback *callback, const void *arg) {
    ImmediateHandle *handle = heap_new(ImmediateHandle);
    QueuedImmediate *queued = heap_new(QueuedImmediate);
    queued->closure = closure_of_callback(line, callback, arg);
    queued->handle = handle;
    handle->tag = TAG_IMMEDIATE;
    handle->queued = &queued->immediate;
    immediate_start(native.runtime, handle->queued,
                    (Callback){run_immediate, release_immediate, queued});
    return handle;
}

void lg_clear_immediate(int line, ImmediateHandle *immediate) {
    if (!immediate) {
        return;
    }
    native_expect_object(line, immediate, TAG_IMMEDIATE);
    if (immediate->queued) {
        immediate_clear(native.runtime, immediate->queued);
    }
}

ImmediateHandle *lg_immediate_set_ref(int line, ImmediateHandle *immediate, bool has_ref) {
    native_expect_object(line, immediate, TAG_IMMEDIATE);
    if (immediate->queued) {
        immediate_set_ref(native.runtime, immediate->queued, has_ref);
    }
    return immediate;
}

bool lg_immediate_has_ref(int line, ImmediateHandle *immediate) {
    native_expect_object(line, immediate, TAG_IMMEDIATE);
    return immediate->queued && immediate->queued->has_ref;
}
