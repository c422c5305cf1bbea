/* Handles: lasting things that the loop waits for, such as a port. As in libuv, each kind embeds a
 * Handle as its first field. The loop knows no kind by name. */
#pragma once

#include "loop/task.h"

typedef struct Handle Handle;

/* How the poll phase hears of a handle. */
typedef enum {
    BY_WAKEUP,     // as of a port: after the pool's callbacks, and mostly the oldest first
    BY_DESCRIPTOR, // as of a socket: if it is ready as the phase begins, and in any order
} Source;

typedef struct {
    Source source;
    Span state; // what may differ between two runs with one history

    bool (*is_ready)(const Handle *handle);
    /* These two may be NULL. A poll phase has begun, and `polled` is set; and whether, if both are
     * polled, this descriptor can only report after the other. */
    void (*note_poll)(Handle *handle);
    bool (*must_follow)(const Handle *handle, const Handle *other);
    /* These two run the program's callbacks, each with its drain. */
    void (*deliver)(Handle *handle);     // in the poll phase, at most once
    void (*run_pending)(Handle *handle); // after handle_defer(); NULL if the kind never defers
    /* In the close phase, just before the close callback. It may be NULL. */
    void (*finish_closing)(Handle *handle);

    /* Only for a kind that another thread can reach; see mail.h. Whether it would deliver mail; how
     * it looks for some, just before `is_ready` is asked; and how it takes some, which may be NULL.
     */
    bool (*listens)(const Handle *handle);
    void (*look)(Handle *handle);
    void (*receive)(Handle *handle, GQueue *tasks);
} HandleKind;

/* A kind may read these. */
struct Handle {
    const HandleKind *kind;
    Runtime *runtime; // the thread that it belongs to
    Runtime *peer;    // the one that sends to it, if that is another
    GList link, pending_link;
    Callback on_close;
    Task closing;

    // Its state: every field from here on.
    Label serial;
    bool has_ref, closed, deferred;
    bool polled; // this poll phase is still to look at it
};

/* A thread's handles. */
typedef struct {
    GQueue all; // until their close callbacks
    GQueue pending, closing;
    int with_ref;
    bool is_waking; // the poll phase is going through those that are BY_WAKEUP
} Handles;

/* `handle` is in a zeroed block of the run's heap, which must last until `on_close` is released.
 * That may be zero, for none. It starts with no ref. */
void handle_open(Runtime *runtime, Handle *handle, const HandleKind *kind, Callback on_close);
void handle_set_ref(Handle *handle, bool has_ref);
/* Has `run_pending` called once, in the next pending phase. */
void handle_defer(Handle *handle);
/* It reports nothing more, and `on_close` runs in the next close phase. */
void handle_close(Handle *handle);
/* It goes at once, with no close phase. One that is closed already goes as usual. */
void handle_drop(Handle *handle);

static inline bool handle_listens(const Handle *handle) {
    return handle->peer && !handle->closed && handle->kind->listens(handle);
}

/* Of the state of each of a thread's handles. */
uint64_t handles_hash(const Handles *handles);

/* The rest is for the loop. */

bool handles_keep_alive(const Handles *handles);
/* Whether some phase has work to do for a handle. */
bool handles_have_work(const Handles *handles);

void handles_run_pending(Runtime *runtime);
void handles_begin_poll(Runtime *runtime);
/* The wakeup is one more descriptor, so others may report before it and after it. */
void handles_deliver_before_wakeup(Runtime *runtime);
void handles_deliver_wakeup(Runtime *runtime);
void handles_deliver_after_wakeup(Runtime *runtime);
void handles_run_closing(Runtime *runtime);
