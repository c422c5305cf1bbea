#include "io/ports.h"

#include "loop/loop.h"
#include "loop/mail.h"
#include "loop/state.h"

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
            mail_look(handle);
        }
    }
}

/* No task at all says that the other port has closed. */
static void receive(Handle *handle, GQueue *tasks) {
    Port *port = (Port *)handle;
    port->other_closed |= !tasks || tasks->length == 0;
    while (tasks && tasks->length > 0) {
        g_queue_push_tail_link(&port->messages, g_queue_pop_head_link(tasks));
    }
}

static void send_to(Port *port, GQueue *tasks) {
    (port->handle.peer ? mail_send : receive)(&port->handle, tasks);
}

static void finish_closing(Handle *handle) {
    Port *port = (Port *)handle;
    tasks_cancel_all(handle->runtime, &port->messages);
    if (port->other && !port->other->handle.closed) {
        send_to(port->other, NULL);
    }
}

static bool is_started(const Handle *handle) {
    return ((const Port *)handle)->started;
}

/* Node makes a worker's port in the callback that runs its script, too late for that poll phase. */
static void note_poll(Handle *handle) {
    handle->polled &= handle->runtime->has_begun || loop_reads_script(handle->runtime);
}

static const HandleKind PORT = {.source = BY_WAKEUP,
                                .state = FIELDS_FROM(Port, started),
                                .is_ready = has_message,
                                .deliver = deliver,
                                .note_poll = note_poll,
                                .finish_closing = finish_closing,
                                .listens = is_started,
                                .look = mail_look,
                                .receive = receive};

Port *port_new(Runtime *runtime, Callback on_close) {
    Port *port = heap_new(Port);
    handle_open(runtime, &port->handle, &PORT, on_close);
    return port;
}

void ports_connect(Port *one, Port *other) {
    one->other = other;
    other->other = one;
    if (one->handle.runtime != other->handle.runtime) {
        one->handle.peer = other->handle.runtime;
        other->handle.peer = one->handle.runtime;
    }
}

Handle *port_handle(Port *port) {
    return &port->handle;
}

void port_post(Port *from, Callback deliver_message) {
    if (from->handle.closed || !from->other || from->other->handle.closed) {
        callback_release(deliver_message);
    } else {
        GQueue tasks = G_QUEUE_INIT;
        tasks_add(from->handle.runtime, &tasks, deliver_message,
                  (TaskOrigin){
                      .kind = TASK_MESSAGE, .call = "postMessage", .runs_on = from->handle.peer});
        send_to(from->other, &tasks);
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

void port_empty_and_drop(Port *port) {
    while (port->messages.length > 0 && !port->handle.closed) {
        tasks_finish_first(port->handle.runtime, &port->messages);
    }
    handle_drop(&port->handle);
}
