#include <loopgrade_net.h>

static Server *server;

static void on_connection(void *socket, void *arg) {
    socket_on(socket, "error", say, "socket error");
    socket_on(socket, "close", say, "socket close");
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
    server_close(server);
    socket_destroy(socket, "go away");
    say("connection");
}

static void on_listening(void *arg) {
    net_connect(server_port(server));
}

void exercise(void) {
    server = net_create_server(on_connection, NULL);
    server_on(server, "close", say, "server close");
    server_on(server, "listening", on_listening, NULL);
    server_listen(server, 0);
}
