/* Sockets and servers as libuv has them, over a loopback that only the run can reach. A front end
 * adds the ticks and events of Node's `net`. The runtime owns each, to the end of the run. */
#pragma once

#include "loop/runtime.h"

typedef struct Socket Socket;
typedef struct Server Server;

typedef enum {
    // In the poll phase.
    SOCKET_ACCEPTED,  // of a server -> accepted
    SOCKET_CONNECTED, // -> error
    SOCKET_DATA,      // -> bytes
    SOCKET_MORE,      // see socket_ask_for_more()
    SOCKET_END,       // -> error
    // In the pending phase, and in the close phase.
    SOCKET_SHUT_DOWN,
    SOCKET_CLOSED,
} SocketEventKind;

typedef struct {
    SocketEventKind kind;
    int error;         // an errno value, or 0
    const char *bytes; // borrowed, and followed by a NUL
    size_t size;
    Socket *accepted; // give it a listener before the callback ends
} SocketEvent;

/* `data` must last to the end of the run. */
typedef struct {
    Outcome (*hear)(void *data, const SocketEvent *event);
    void *data;
} SocketListener;

/* Port 0 asks for any free one. NULL if the port is taken. */
Server *server_listen(Runtime *runtime, int port, SocketListener listener);
int server_port(const Server *server);
void server_set_ref(Server *server, bool has_ref);
/* Connections that it has not accepted are reset. */
void server_close(Server *server);

Socket *socket_new(Runtime *runtime);
void socket_set_listener(Socket *socket, SocketListener listener);
void socket_connect(Socket *socket, int port);
int socket_local_port(const Socket *socket);
int socket_remote_port(const Socket *socket);

/* It holds the loop only while it connects, or reads and has a ref. It stops reading at its end. */
void socket_set_reading(Socket *socket, bool reading);
void socket_set_ref(Socket *socket, bool has_ref);
void socket_set_no_delay(Socket *socket, bool no_delay);
/* From SOCKET_DATA or SOCKET_MORE: has SOCKET_MORE follow, right after the drain. Node's HTTP
 * server drains in the middle of what it has read. */
void socket_ask_for_more(Socket *socket);

/* These two need a connection. A write is over at once: it returns an errno value, or 0. */
int socket_write(Socket *socket, const char *bytes, size_t size);
void socket_shut_down(Socket *socket);
/* `abruptly` resets the peer. */
void socket_close(Socket *socket, bool abruptly);

/* What an HTTP library cannot foresee. */

/* Whether an agent keeps the socket of a request that was destroyed before it used that. */
bool sockets_keep_unused(Runtime *runtime);
/* Whether a server takes a connection that has sent nothing yet for an idle one. */
bool sockets_new_is_idle(Runtime *runtime);
/* Which of so many connections a server closes next. Node goes by their addresses in memory. */
int sockets_next_to_close(Runtime *runtime, int count);
