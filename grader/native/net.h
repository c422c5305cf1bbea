/* What the C API's HTTP shares with its sockets. */
#pragma once

#include "native/events.h"

#include "loopgrade_net.h" // after LG_IMPLEMENTATION is defined

typedef struct NetServer NetServer;

/* It is the `source` of a server's emitter. */
struct NetServer {
    Emitter *emitter;
    NetServer *next;       // in `native.servers`
    struct Server *handle; // while it listens
    int port, line;
    int connections;
    bool speaks_http, is_binding;
    void (*before_close)(NetServer *server); // may be NULL
    void *data;                              // for that
};

Emitter *net_server_new(int line);
/* The socket and the server on that port must agree on `speaks_http`. */
Emitter *net_call(int line, int port, bool speaks_http);

/* Ends a socket, and destroys it when that is done. */
void net_destroy_soon(Emitter *socket);
bool net_is_destroyed(const Emitter *socket);

/* Has `run` called on a tick, which a trace puts at `line`. `data` must last. */
void net_next_tick(int line, Outcome (*run)(void *data), void *data);
/* Emits an event from the loop. An error that has no listener is reported at `line`. */
Outcome net_emit(int line, Emitter *emitter, const char *event, const void *value);
