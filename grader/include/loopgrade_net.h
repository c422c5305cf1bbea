/* Node's `net` and `http` for C exercises: servers and their clients, on 127.0.0.1 and within the
 * one program. loopgrade.h has the rules of the API. */
#ifndef LOOPGRADE_NET_H
#define LOOPGRADE_NET_H

#include "loopgrade.h"

struct lg_emitter *lg_net_create_server(int line, struct lg_handler on_connection, const void *arg);
void lg_server_listen(int line, struct lg_emitter *emitter, int port);
int lg_server_port(int line, struct lg_emitter *emitter);
void lg_server_close(int line, struct lg_emitter *emitter);
struct lg_emitter *lg_net_connect(int line, int port);
void lg_socket_write(int line, struct lg_emitter *emitter, const char *text);
void lg_socket_end(int line, struct lg_emitter *emitter, const char *text);
void lg_socket_destroy(int line, struct lg_emitter *emitter, const char *error);
void lg_socket_set_no_delay(int line, struct lg_emitter *emitter);
struct lg_emitter *lg_http_create_server(int line, struct lg_handler on_request, const void *arg);
const char *lg_request_url(int line, struct lg_emitter *response);
void lg_response_end(int line, struct lg_emitter *emitter, const char *body);
struct lg_emitter *lg_http_get(int line, int port, const char *path, struct lg_handler on_body,
                               const void *arg);

#ifndef LG_IMPLEMENTATION

typedef struct lg_emitter Server, Socket, Request, Response;

/* A server emits "listening", "connection", "error" and "close". A socket carries text, always
 * flows, and emits "connect", "data", "end", "finish", "error" and "close". */
#define net_create_server(f, arg) lg_net_create_server(LG_LINE, LG_HANDLER(f), arg) // f(socket)
#define server_listen(server, port) lg_server_listen(LG_LINE, server, port) // 0: any free port
#define server_port(server) lg_server_port(LG_LINE, server)
#define server_on(server, event, f, arg) emitter_on(server, event, f, arg)
#define server_close(server) lg_server_close(LG_LINE, server)

#define net_connect(port) lg_net_connect(LG_LINE, port)
#define socket_on(socket, event, f, arg) emitter_on(socket, event, f, arg)
#define socket_write(socket, text) lg_socket_write(LG_LINE, socket, text)
#define socket_end(socket, text) lg_socket_end(LG_LINE, socket, text)           // or NULL
#define socket_destroy(socket, error) lg_socket_destroy(LG_LINE, socket, error) // or NULL
#define socket_set_no_delay(socket) lg_socket_set_no_delay(LG_LINE, socket)

/* Each request has a connection of its own. A response emits "finish" and "close", and the request
 * that http_get returns emits "error". */
#define http_create_server(f, arg) lg_http_create_server(LG_LINE, LG_HANDLER(f), arg) // f(response)
#define request_url(response) lg_request_url(LG_LINE, response)
#define response_on(response, event, f, arg) emitter_on(response, event, f, arg)
#define response_end(response, body) lg_response_end(LG_LINE, response, body)
#define http_get(port, path, f, arg) lg_http_get(LG_LINE, port, path, LG_HANDLER(f), arg) // f(body)

#endif
#endif
