/* Servers and sockets. A socket carries text, and always flows. */
#include "native/net.h"

#include "io/files.h"
#include "io/sockets.h"
#include "native/process.h"

enum { FIRST_OPEN_PORT = 1024, LAST_PORT = 65535 };

typedef struct {
    Emitter *emitter;
    Socket *handle;
    NetServer *server; // that accepted it
    const char *error;
    int port, line;
    bool speaks_http;
    bool is_connected, is_ending, has_finished, has_ended, ends_in_destroy, is_destroyed;
} NetSocket;

static const char *const SOCKET_EVENTS[] = {"connect", "data",  "end", "finish",
                                            "error",   "close", NULL};
static const EmitterKind SOCKET = {.name = "a socket", .events = SOCKET_EVENTS};
static const char *const SERVER_EVENTS[] = {"listening", "connection", "error", "close", NULL};
static const EmitterKind SERVER = {.name = "a server", .events = SERVER_EVENTS};

void net_next_tick(int line, Outcome (*run)(void *data), void *data) {
    int outer_line = native.line;
    native.line = line;
    runtime_next_tick(native.runtime, (Callback){run, NULL, data});
    native.line = outer_line;
}

Outcome net_emit(int line, Emitter *emitter, const char *event, const void *value) {
    int outer_line = native.line;
    native.line = line;
    Completion completion = emitter_call(emitter, event, value);
    native.line = outer_line;
    return process_finish_callback(completion);
}

/* A server's end */

static Outcome emit_server_close(void *data) {
    const NetServer *server = data;
    return net_emit(server->line, server->emitter, "close", NULL);
}

static void close_if_drained(NetServer *server) {
    if (!server->handle && server->connections == 0) {
        net_next_tick(server->line, emit_server_close, server);
    }
}

/* Sockets */

static Outcome emit_error(void *data) {
    const NetSocket *socket = data;
    return net_emit(socket->line, socket->emitter, "error", socket->error);
}

static void destroy(NetSocket *socket, const char *error) {
    if (socket->is_destroyed) {
        return;
    }
    socket->is_destroyed = true;
    socket->error = error;
    socket_close(socket->handle, false);
    if (error) {
        net_next_tick(socket->line, emit_error, socket);
    }
    if (socket->server) {
        socket->server->connections--;
        close_if_drained(socket->server);
    }
}

static const char *failure(const char *syscall, int error) {
    return native_keep_text(heap_printf("%s %s", syscall, file_error_code(error)));
}

static Outcome end_writing(void *data) {
    NetSocket *socket = data;
    if (!socket->is_ending && !socket->is_destroyed && !socket->error) {
        socket->is_ending = true;
        socket_shut_down(socket->handle);
    }
    return RETURNED;
}

static Outcome hear_end(NetSocket *socket) {
    socket->has_ended = true;
    Outcome outcome = net_emit(socket->line, socket->emitter, "end", NULL);
    if (outcome == RETURNED && socket->has_finished) {
        destroy(socket, NULL);
    } else if (outcome == RETURNED && !socket->is_ending) {
        net_next_tick(socket->line, end_writing, socket);
    }
    return outcome;
}

static Outcome hear_shutdown(NetSocket *socket) {
    socket->has_finished = true;
    Outcome outcome = net_emit(socket->line, socket->emitter, "finish", NULL);
    if (outcome == RETURNED && (socket->has_ended || socket->ends_in_destroy)) {
        destroy(socket, NULL);
    }
    return outcome;
}

static Outcome hear_connected(NetSocket *socket, int error) {
    if (error) {
        destroy(socket, native_keep_text(heap_printf("%s 127.0.0.1:%d", failure("connect", error),
                                                     socket->port)));
        return RETURNED;
    }
    socket->is_connected = true;
    socket_set_reading(socket->handle, true);
    return net_emit(socket->line, socket->emitter, "connect", NULL);
}

static Outcome hear_socket(void *data, const SocketEvent *event) {
    NetSocket *socket = data;
    switch (event->kind) {
    case SOCKET_CONNECTED:
        return hear_connected(socket, event->error);
    case SOCKET_DATA:
        return net_emit(socket->line, socket->emitter, "data",
                        native_keep_text(heap_copy(event->bytes, event->size)));
    case SOCKET_END:
        if (event->error) {
            destroy(socket, failure("read", event->error));
            return RETURNED;
        }
        return hear_end(socket);
    case SOCKET_SHUT_DOWN:
        return hear_shutdown(socket);
    default:
        return net_emit(socket->line, socket->emitter, "close", NULL);
    }
}

static NetSocket *socket_around(Socket *handle, int line, bool speaks_http) {
    NetSocket *socket = heap_new(NetSocket);
    *socket = (NetSocket){emitter_create(&SOCKET, socket), handle, .line = line,
                          .speaks_http = speaks_http};
    socket_set_listener(handle, (SocketListener){hear_socket, socket});
    socket_set_no_delay(handle, speaks_http);
    return socket;
}

static Outcome dial(void *data) {
    const NetSocket *socket = data;
    native.line = socket->line;
    for (const NetServer *server = native.servers; server; server = server->next) {
        if (server->handle && server->port == socket->port &&
            server->speaks_http != socket->speaks_http) {
            native_refuse("only http_get can call an HTTP server, and it can call no other; write "
                          "this exercise in JavaScript");
        }
    }
    if (!socket->is_destroyed) {
        socket_connect(socket->handle, socket->port);
    }
    native.line = 0;
    return RETURNED;
}

Emitter *net_call(int line, int port, bool speaks_http) {
    native.line = line;
    if (port < 1 || port > LAST_PORT) {
        native_refuse("%d is no port; ask for server_port() once the server is listening", port);
    }
    NetSocket *socket = socket_around(socket_new(native.runtime), line, speaks_http);
    socket->port = port;
    net_next_tick(line, dial, socket);
    return socket->emitter;
}

Emitter *lg_net_connect(int line, int port) {
    return net_call(line, port, false);
}

static NetSocket *connected_socket(int line, const Emitter *emitter) {
    emitter_expect_kind(line, emitter, &SOCKET);
    NetSocket *socket = emitter->source;
    if (!socket->is_connected && !socket->is_destroyed) {
        native_refuse("the socket is still connecting; make this call from its \"connect\" "
                      "listener");
    }
    return socket;
}

static Outcome destroy_with_error(void *data) {
    NetSocket *socket = data;
    destroy(socket, socket->error);
    return RETURNED;
}

void lg_socket_write(int line, Emitter *emitter, const char *text) {
    NetSocket *socket = connected_socket(line, emitter);
    native_expect_given(line, text, "the text");
    if (socket->is_destroyed || socket->error) {
        return;
    }
    if (socket->is_ending) {
        native_refuse("the socket has been ended, so it cannot be written to; write sooner");
    }
    int error = socket_write(socket->handle, text, strlen(text));
    if (error) {
        socket->error = failure("write", error);
        net_next_tick(line, destroy_with_error, socket);
    }
}

void lg_socket_end(int line, Emitter *emitter, const char *text) {
    if (text) {
        lg_socket_write(line, emitter, text);
    }
    end_writing(connected_socket(line, emitter));
}

void lg_socket_destroy(int line, Emitter *emitter, const char *error) {
    emitter_expect_kind(line, emitter, &SOCKET);
    NetSocket *socket = emitter->source;
    const char *cause = socket->error ? socket->error : error;
    destroy(socket, error ? native_keep_text(heap_printf("%s", cause)) : NULL);
}

void lg_socket_set_no_delay(int line, Emitter *emitter) {
    emitter_expect_kind(line, emitter, &SOCKET);
    socket_set_no_delay(((NetSocket *)emitter->source)->handle, true);
}

void net_destroy_soon(Emitter *socket) {
    ((NetSocket *)socket->source)->ends_in_destroy = true;
    end_writing(socket->source);
}

bool net_is_destroyed(const Emitter *socket) {
    return ((const NetSocket *)socket->source)->is_destroyed;
}

/* Servers */

Emitter *net_server_new(int line) {
    NetServer *server = heap_new(NetServer);
    *server = (NetServer){emitter_create(&SERVER, server), native.servers, .line = line};
    native.servers = server;
    return server->emitter;
}

Emitter *lg_net_create_server(int line, struct lg_handler on_connection, const void *arg) {
    Emitter *server = net_server_new(line);
    lg_on(line, server, "connection", on_connection, arg);
    return server;
}

static Outcome hear_connection(void *data, const SocketEvent *event) {
    NetServer *server = data;
    NetSocket *socket = socket_around(event->accepted, server->line, server->speaks_http);
    socket->server = server;
    socket->is_connected = true;
    socket_set_reading(socket->handle, true);
    server->connections++;
    return net_emit(server->line, server->emitter, "connection", socket->emitter);
}

static Outcome emit_listening(void *data) {
    const NetServer *server = data;
    return server->handle ? net_emit(server->line, server->emitter, "listening", NULL) : RETURNED;
}

static Outcome emit_port_taken(void *data) {
    const NetServer *server = data;
    char *message =
        heap_printf("listen EADDRINUSE: address already in use 127.0.0.1:%d", server->port);
    return net_emit(server->line, server->emitter, "error", native_keep_text(message));
}

static Outcome bind_port(void *data) {
    NetServer *server = data;
    if (server->is_binding) {
        server->is_binding = false;
        server->handle =
            server_listen(native.runtime, server->port, (SocketListener){hear_connection, server});
        server->port = server->handle ? server_port(server->handle) : server->port;
        net_next_tick(server->line, server->handle ? emit_listening : emit_port_taken, server);
    }
    return RETURNED;
}

static NetServer *server_of(int line, const Emitter *emitter) {
    emitter_expect_kind(line, emitter, &SERVER);
    return emitter->source;
}

void lg_server_listen(int line, Emitter *emitter, int port) {
    NetServer *server = server_of(line, emitter);
    if (server->handle || server->is_binding) {
        native_refuse("the server is listening already; close it first");
    }
    if (port != 0 && (port < FIRST_OPEN_PORT || port > LAST_PORT)) {
        native_refuse("not everybody can listen on port %d; use 0, or one above 1023", port);
    }
    server->port = port;
    server->is_binding = true;
    net_next_tick(line, bind_port, server);
}

int lg_server_port(int line, Emitter *emitter) {
    const NetServer *server = server_of(line, emitter);
    if (!server->handle) {
        native_refuse("the server is not listening; ask for its port in its \"listening\" "
                      "listener");
    }
    return server->port;
}

void lg_server_close(int line, Emitter *emitter) {
    NetServer *server = server_of(line, emitter);
    if (server->before_close) {
        server->before_close(server);
    }
    server->is_binding = false;
    if (server->handle) {
        server_close(g_steal_pointer(&server->handle));
    }
    close_if_drained(server);
}
