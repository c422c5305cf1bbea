#include "io/ports.h"

#include "loop/drain.h"
#include "loop/handle.h"
#include "loop/threads.h"

enum { MESSAGES_AT_ONCE = 1000 }; // Node's limit, unless more are waiting

struct Port {
    Handle handle;
    Port *other;
    GQueue messages;

    // Its state: every field from here on.
    bool started;
    bool other_closed; // as if it were a last message
};

static bool has_message(const Handle *handle) {
    const Port *port = (const Port *)handle;
    return port->messages.length > 0 ? port->started : port->other_closed && !handle->closed;
}

/* Messages that arrive meanwhile are delivered too. */
static void deliver(Handle *handle) {
    Port *port = (Port *)handle;
    guint left = MAX(port->messages.length, MESSAGES_AT_ONCE);
    for (; left > 0 && has_message(handle); left--) {
        if (port->messages.length == 0) {
            handle_close(handle);
        } else {
            drain_after(handle->runtime, tasks_finish_first(handle->runtime, &port->messages));
            threads_yield(handle->runtime);
        }
    }
}

static void finish_closing(Handle *handle) {
    Port *port = (Port *)handle;
    threads_yield(handle->runtime);
    tasks_cancel_all(handle->runtime, &port->messages);
    if (port->other) {
        port->other->other_closed = true;
    }
}

static const HandleKind PORT = {.source = BY_WAKEUP,
                                .state = FIELDS_FROM(Port, started),
                                .is_ready = has_message,
                                .deliver = deliver,
                                .finish_closing = finish_closing};

Port *port_new(Runtime *runtime, Callback on_close) {
    Port *port = heap_new(Port);
    handle_open(runtime, &port->handle, &PORT, on_close);
    return port;
}

void ports_connect(Port *one, Port *other) {
    one->other = other;
    other->other = one;
}

void port_post(Port *from, Callback deliver_message) {
    threads_yield(from->handle.runtime);
    if (from->handle.closed || !from->other || from->other->handle.closed) {
        callback_release(deliver_message);
    } else {
        tasks_add(from->handle.runtime, &from->other->messages, deliver_message,
                  (TaskOrigin){.kind = TASK_MESSAGE, .call = "postMessage"});
    }
}

void port_set_started(Port *port, bool started) {
    port->started = started;
}

void port_set_ref(Port *port, bool has_ref) {
    handle_set_ref(&port->handle, has_ref);
}

void port_close(Port *port) {
    handle_close(&port->handle);
}
