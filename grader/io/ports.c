#include "io/ports.h"

#include "loop/loop.h"
#include "loop/state.h"

struct Port {
    GList link; // in runtime->ports, until its close event
    Callback on_close;
    Task closing;
    Port *other;
    GQueue messages;
    bool started, has_ref, closed;
    bool other_closed; // as if it were a last message
};

Port *port_new(Runtime *runtime, Callback on_close) {
    Port *port = heap_new(Port);
    port->link.data = port;
    port->on_close = on_close;
    g_queue_push_tail_link(&runtime->ports, &port->link);
    return port;
}

void ports_connect(Port *one, Port *other) {
    one->other = other;
    other->other = one;
}

void port_post(Runtime *runtime, Port *from, Callback deliver) {
    if (from->closed || !from->other || from->other->closed) {
        callback_release(deliver);
    } else {
        tasks_add(runtime, &from->other->messages, deliver,
                  (TaskOrigin){.kind = TASK_MESSAGE, .call = "postMessage"});
    }
}

void port_set_started(Port *port, bool started) {
    port->started = started;
}

void port_set_ref(Port *port, bool has_ref) {
    port->has_ref = has_ref;
}

void port_close(Runtime *runtime, Port *port) {
    if (!port->closed) {
        port->closed = true;
        task_init(runtime, &port->closing, port, port->on_close,
                  (TaskOrigin){.kind = TASK_CLOSE, .call = "close"});
        g_queue_push_head_link(&runtime->closing_ports, &port->closing.link); // last in, first out
    }
}

bool ports_keep_alive(const Runtime *runtime) {
    for (const GList *link = runtime->ports.head; link; link = link->next) {
        const Port *port = link->data;
        if (port->has_ref || port->closed) {
            return true;
        }
    }
    return false;
}

static bool has_message(const Port *port) {
    return port->messages.length > 0 ? port->started : port->other_closed && !port->closed;
}

bool ports_have_messages(const Runtime *runtime) {
    for (const GList *link = runtime->ports.head; link; link = link->next) {
        if (has_message(link->data)) {
            return true;
        }
    }
    return false;
}

/* Messages that arrive meanwhile are delivered too, up to Node's limit. */
static void deliver_to(Runtime *runtime, Port *port) {
    for (guint left = MAX(port->messages.length, 1000); left > 0 && has_message(port); left--) {
        if (port->messages.length == 0) {
            port_close(runtime, port);
        } else {
            drain_after(runtime, tasks_finish_first(runtime, &port->messages));
        }
    }
}

void ports_deliver(Runtime *runtime) {
    GList *link = runtime->ports.head;
    for (; runtime->polled_ports > 0; runtime->polled_ports--, link = link->next) {
        Port *port = link->data;
        if (!port->closed && has_message(port)) {
            drain_by_chance(runtime);
            deliver_to(runtime, port);
        }
    }
}

void ports_run_closed(Runtime *runtime) {
    runtime->phase = PHASE_CLOSE;
    GQueue batch = runtime->closing_ports;
    g_queue_init(&runtime->closing_ports);
    while (batch.length > 0) {
        Port *port = g_queue_pop_head_link(&batch)->data;
        g_queue_unlink(&runtime->ports, &port->link);
        tasks_cancel_all(runtime, &port->messages);
        if (port->other) {
            port->other->other_closed = true;
        }
        drain_after(runtime, task_finish(runtime, &port->closing));
    }
}
