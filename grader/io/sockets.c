#include "io/sockets.h"

#include "io/wire.h"
#include "loop/chance.h"
#include "loop/state.h"

#include <errno.h>

/* Linux picks from 32768 to 60999. A program seldom names one of these itself. */
enum { FIRST_FREE_PORT = 47311, SKEWED_FIRST_PORT = 35862, FREE_PORTS = 10000 };
enum { BACKLOG = 511 }; // Node's

/* What a trace shows as waiting, from the call that causes an event until that event. */
typedef struct {
    bool is_noted;
    int traced;
} Cause;

struct Server {
    Handle handle;
    SocketListener listener;
    GQueue backlog; // of Socket
    int port;

    // Its state: every field from here on.
    bool has_leftovers; // connections that were there already when it last reported
};

struct Socket {
    Handle handle;
    SocketListener listener;
    Socket *peer;
    const Server *server; // that it has called
    GList backlog_link;
    Cause opening, data, end, shutdown;
    int local_port, remote_port;
    uint32_t call_serial;

    // Its state: every field from here on.
    bool connecting, reading, has_ref, shutting_down, wants_more;
    bool was_hung_up;                  // as this poll phase began
    bool in_this_poll, in_former_poll; // it was ready as they began
    Wire wire;
};

/* What a run's sockets share. */
typedef struct Loopback {
    int ports_given;
    /* The version's, until the run has settled on a release. */
    Releases hangs_up_with_data, keeps_unused_socket, new_connection_is_idle;
} Loopback;

static const HandleKind SERVER, SOCKET;

static Loopback *loopback_of(const Runtime *runtime) {
    Run *run = runtime->run;
    if (!run->loopback) {
        run->loopback = heap_new(Loopback);
        run->loopback->hangs_up_with_data = run->version->hangs_up_with_data;
        run->loopback->keeps_unused_socket = run->version->keeps_unused_socket;
        run->loopback->new_connection_is_idle = run->version->new_connection_is_idle;
    }
    return run->loopback;
}

/* Events */

static void note_cause(Runtime *runtime, Cause *cause, TaskKind kind, const char *call) {
    if (!cause->is_noted) {
        *cause =
            (Cause){true, tracer_note_queued(runtime, (TaskOrigin){.kind = kind, .call = call})};
    }
}

static void drop_cause(Runtime *runtime, Cause *cause) {
    if (cause->is_noted) {
        tracer_note_cancelled(runtime, cause->traced);
        *cause = (Cause){0};
    }
}

typedef struct {
    SocketListener listener;
    SocketEvent event;
} Telling;

static Outcome tell(void *data) {
    const Telling *telling = data;
    return telling->listener.hear(telling->listener.data, &telling->event);
}

static void emit(Runtime *runtime, SocketListener listener, Cause *cause, SocketEvent event) {
    note_cause(runtime, cause, TASK_SOCKET, event.kind == SOCKET_END ? "end" : "data");
    Task task;
    task_init(runtime, &task, NULL, (Callback){tell, NULL, &(Telling){listener, event}},
              (TaskOrigin){.kind = TASK_SOCKET});
    task.traced = cause->traced;
    *cause = (Cause){0};
    if (runtime->phase == PHASE_POLL) {
        runtime->last_io_turn = runtime->turn;
    }
    drain_after(runtime, task_run(runtime, &task));
}

static Outcome emit_closed(void *data) {
    const Socket *socket = data;
    return socket->listener.hear(socket->listener.data, &(SocketEvent){.kind = SOCKET_CLOSED});
}

static void open_socket(Runtime *runtime, Socket *socket) {
    socket->has_ref = true;
    handle_open(runtime, &socket->handle, &SOCKET, (Callback){emit_closed, NULL, socket});
}

/* Ports */

static Server *server_at(const Runtime *runtime, int port) {
    if (!runtime_is_main(runtime)) {
        refuse(
            "a worker uses net or http, which is not supported. Keep sockets on the main thread");
    }
    for (const GList *link = runtime->handles.all.head; link; link = link->next) {
        Server *server = link->data;
        if (server->handle.kind == &SERVER && !server->handle.closed && server->port == port) {
            return server;
        }
    }
    return NULL;
}

/* It is a blank if it is printed. */
static int free_port(Runtime *runtime) {
    int first = (int)runtime_either(runtime, FIRST_FREE_PORT, SKEWED_FIRST_PORT);
    int port = 0;
    do {
        port = first + ++loopback_of(runtime)->ports_given % FREE_PORTS;
    } while (server_at(runtime, port));
    return port;
}

/* Servers */

static bool has_connection(const Handle *handle) {
    return ((const Server *)handle)->backlog.length > 0;
}

/* libuv accepts one connection in a poll phase. */
static void accept_one(Handle *handle) {
    Server *server = (Server *)handle;
    Socket *socket = g_queue_pop_head_link(&server->backlog)->data;
    server->has_leftovers = server->backlog.length > 0;
    open_socket(handle->runtime, socket);
    emit(handle->runtime, server->listener, &socket->opening,
         (SocketEvent){.kind = SOCKET_ACCEPTED, .accepted = socket});
}

static const HandleKind SERVER = {.source = BY_DESCRIPTOR,
                                  .state = FIELDS_FROM(Server, has_leftovers),
                                  .is_ready = has_connection,
                                  .deliver = accept_one};

Server *server_listen(Runtime *runtime, int port, SocketListener listener) {
    if (server_at(runtime, port)) {
        return NULL;
    }
    Server *server = heap_new(Server);
    server->listener = listener;
    server->port = port ? port : free_port(runtime);
    handle_open(runtime, &server->handle, &SERVER, (Callback){0});
    handle_set_ref(&server->handle, true);
    return server;
}

int server_port(const Server *server) {
    return server->port;
}

void server_set_ref(Server *server, bool has_ref) {
    handle_set_ref(&server->handle, has_ref);
}

static void hang_up(Runtime *runtime, Socket *socket, bool abruptly) {
    wire_close(runtime, &socket->wire, abruptly);
    drop_cause(runtime, &socket->opening);
    drop_cause(runtime, &socket->data);
    drop_cause(runtime, &socket->end);
    drop_cause(runtime, &socket->shutdown);
    if (socket->peer && socket->peer->reading) {
        note_cause(runtime, &socket->peer->end, TASK_SOCKET,
                   socket->peer->wire.is_reset ? "error" : "end");
    }
}

void server_close(Server *server) {
    while (server->backlog.length > 0) {
        hang_up(server->handle.runtime, g_queue_pop_head_link(&server->backlog)->data, true);
    }
    handle_close(&server->handle);
}

/* What a socket reports */

static void update_ref(Socket *socket) {
    handle_set_ref(&socket->handle, socket->connecting || (socket->reading && socket->has_ref));
}

static bool has_news(const Handle *handle) {
    const Socket *socket = (const Socket *)handle;
    return socket->connecting || (socket->reading && wire_is_readable(&socket->wire));
}

static void note_poll(Handle *handle) {
    Socket *socket = (Socket *)handle;
    socket->was_hung_up = wire_is_hung_up(&socket->wire);
    socket->in_former_poll = socket->in_this_poll;
    socket->in_this_poll = handle->polled;
}

/* Sockets that are ready together report in any order, but for what epoll's list rules out. It
 * hears of new connections in the order of the calls, when their server is on it already. And a
 * server that stays ready stays ahead of whatever was not. */
static bool must_follow(const Handle *handle, const Handle *other) {
    const Socket *socket = (const Socket *)handle;
    if (other->kind == &SERVER) {
        const Server *server = (const Server *)other;
        return (socket->connecting && socket->server == server) ||
               (server->has_leftovers && !socket->in_former_poll);
    }
    const Socket *rival = (const Socket *)other;
    return other->kind == &SOCKET && socket->connecting && rival->connecting &&
           rival->call_serial < socket->call_serial;
}

static void finish_shutdown(Handle *handle) {
    Socket *socket = (Socket *)handle;
    if (socket->shutting_down && !handle->closed) {
        socket->shutting_down = false;
        wire_shut_down(handle->runtime, &socket->wire);
        emit(handle->runtime, socket->listener, &socket->shutdown,
             (SocketEvent){.kind = SOCKET_SHUT_DOWN});
    }
}

static void report_end(Socket *socket, int error) {
    socket_set_reading(socket, false);
    drop_cause(socket->handle.runtime, &socket->data);
    emit(socket->handle.runtime, socket->listener, &socket->end,
         (SocketEvent){.kind = SOCKET_END, .error = error});
}

static bool is_so_in_this_release(Runtime *runtime, Releases *releases, RaceKind race) {
    if (*releases == IN_SOME_RELEASES) {
        tracer_note_race(runtime, race);
        *releases = choose_number(runtime, CHOICE_RELEASE, 2) ? IN_ALL_RELEASES : IN_NO_RELEASE;
    }
    return *releases == IN_ALL_RELEASES;
}

static bool ends_with_last_data(Runtime *runtime) {
    return is_so_in_this_release(runtime, &loopback_of(runtime)->hangs_up_with_data, RACE_RELEASES);
}

bool sockets_keep_unused(Runtime *runtime) {
    return is_so_in_this_release(runtime, &loopback_of(runtime)->keeps_unused_socket,
                                 RACE_SOCKET_KEPT);
}

bool sockets_new_is_idle(Runtime *runtime) {
    return is_so_in_this_release(runtime, &loopback_of(runtime)->new_connection_is_idle,
                                 RACE_SOCKET_KEPT);
}

int sockets_next_to_close(Runtime *runtime, int count) {
    if (count < 2) {
        return 0;
    }
    tracer_note_race(runtime, RACE_CLOSED_TOGETHER);
    return choose_number(runtime, CHOICE_HANDLE, count);
}

static void report_data(Socket *socket) {
    Runtime *runtime = socket->handle.runtime;
    Bytes bytes = wire_read(runtime, &socket->wire);
    emit(runtime, socket->listener, &socket->data,
         (SocketEvent){.kind = SOCKET_DATA, .bytes = bytes.start, .size = bytes.size});
    heap_free(bytes.start);
    while (socket->wants_more) {
        socket->wants_more = false;
        emit(runtime, socket->listener, &(Cause){0}, (SocketEvent){.kind = SOCKET_MORE});
    }
    if (socket->was_hung_up && socket->reading && ends_with_last_data(runtime)) {
        report_end(socket, 0);
    }
}

static void report(Handle *handle) {
    Socket *socket = (Socket *)handle;
    if (socket->connecting) {
        socket->connecting = false;
        update_ref(socket);
        int error = socket->peer ? wire_take_error(&socket->wire) : ECONNREFUSED;
        emit(handle->runtime, socket->listener, &socket->opening,
             (SocketEvent){.kind = SOCKET_CONNECTED, .error = error});
        return;
    }
    if (socket->wire.unread.size > 0) {
        report_data(socket);
    } else {
        report_end(socket, socket->wire.got_fin ? 0 : wire_take_error(&socket->wire));
    }
    if (socket->was_hung_up) { // libuv then looks at the writing side too
        finish_shutdown(handle);
    }
}

static const HandleKind SOCKET = {.source = BY_DESCRIPTOR,
                                  .state = FIELDS_FROM(Socket, connecting),
                                  .is_ready = has_news,
                                  .note_poll = note_poll,
                                  .must_follow = must_follow,
                                  .deliver = report,
                                  .run_pending = finish_shutdown};

/* What a program does with one */

Socket *socket_new(Runtime *runtime) {
    Socket *socket = heap_new(Socket);
    open_socket(runtime, socket);
    return socket;
}

void socket_set_listener(Socket *socket, SocketListener listener) {
    socket->listener = listener;
}

static void join(Socket *socket, Server *server) {
    Runtime *runtime = socket->handle.runtime;
    if (server->backlog.length == BACKLOG) {
        refuse("more than %d connections wait for one server. Make fewer at once", BACKLOG);
    }
    Socket *peer = heap_new(Socket);
    peer->peer = socket;
    peer->local_port = socket->remote_port;
    peer->remote_port = socket->local_port;
    peer->backlog_link.data = peer;
    socket->peer = peer;
    socket->server = server;
    wires_join(runtime, &socket->wire, &peer->wire);
    g_queue_push_tail_link(&server->backlog, &peer->backlog_link);
    note_cause(runtime, &peer->opening, TASK_SOCKET, "connection");
}

void socket_connect(Socket *socket, int port) {
    Runtime *runtime = socket->handle.runtime;
    socket->connecting = true;
    socket->call_serial = ++runtime->run->tally.serials;
    socket->remote_port = port;
    socket->local_port = free_port(runtime);
    update_ref(socket);
    Server *server = server_at(runtime, port);
    if (server) {
        join(socket, server);
    }
    note_cause(runtime, &socket->opening, TASK_SOCKET, "connect");
}

int socket_local_port(const Socket *socket) {
    return socket->local_port;
}

int socket_remote_port(const Socket *socket) {
    return socket->remote_port;
}

void socket_set_reading(Socket *socket, bool reading) {
    socket->reading = reading && !socket->handle.closed;
    update_ref(socket);
}

void socket_set_ref(Socket *socket, bool has_ref) {
    socket->has_ref = has_ref;
    update_ref(socket);
}

void socket_set_no_delay(Socket *socket, bool no_delay) {
    wire_set_no_delay(socket->handle.runtime, &socket->wire, no_delay);
}

void socket_ask_for_more(Socket *socket) {
    socket->wants_more = true;
}

int socket_write(Socket *socket, const char *bytes, size_t size) {
    Runtime *runtime = socket->handle.runtime;
    int error = wire_write(runtime, &socket->wire, bytes, size);
    if (!error && size > 0 && !socket->peer->wire.closed) {
        note_cause(runtime, &socket->peer->data, TASK_SOCKET, "data");
    }
    return error;
}

void socket_shut_down(Socket *socket) {
    Runtime *runtime = socket->handle.runtime;
    socket->shutting_down = true;
    handle_defer(&socket->handle);
    note_cause(runtime, &socket->shutdown, TASK_SHUTDOWN, "end");
    if (!socket->peer->wire.closed) {
        note_cause(runtime, &socket->peer->end, TASK_SOCKET, "end");
    }
}

void socket_close(Socket *socket, bool abruptly) {
    if (!socket->handle.closed) {
        socket->connecting = socket->reading = false;
        hang_up(socket->handle.runtime, socket, abruptly);
        handle_close(&socket->handle);
    }
}
