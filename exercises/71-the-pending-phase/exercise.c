#include <loopgrade_net.h>

static Server *server;

static void on_connection(void *socket, void *arg) {
    set_timeout(say, "timeout", 0);
    set_immediate(say, "immediate");
    socket_on(socket, "finish", say, "finish");
    socket_end(socket, NULL);
    queue_microtask(say, "microtask");
    say("connection");
    server_close(server);
}

static void on_listening(void *arg) {
    net_connect(server_port(server));
}

void exercise(void) {
    server = net_create_server(on_connection, NULL);
    server_on(server, "listening", on_listening, NULL);
    server_listen(server, 0);
}
