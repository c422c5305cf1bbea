#include <loopgrade_net.h>

static Server *server;

static void on_server_data(const char *text, void *socket) {
    console_log("server: %s", text);
    socket_write(socket, "ok");
}

static void on_connection(void *socket, void *arg) {
    socket_on(socket, "data", on_server_data, socket);
    socket_on(socket, "end", say, "server: end");
    server_close(server);
}

static void on_connect(void *client) {
    socket_write(client, "a");
    socket_write(client, "b");
    set_immediate(say, "immediate");
}

static void on_client_data(const char *text, void *client) {
    console_log("client: %s", text);
    socket_end(client, NULL);
}

static void on_listening(void *arg) {
    Socket *client = net_connect(server_port(server));
    socket_on(client, "connect", on_connect, client);
    socket_on(client, "data", on_client_data, client);
}

void exercise(void) {
    server = net_create_server(on_connection, NULL);
    server_on(server, "listening", on_listening, NULL);
    server_listen(server, 0);
}
