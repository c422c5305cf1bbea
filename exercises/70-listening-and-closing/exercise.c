#include <loopgrade_net.h>

static void on_listening(void *server) {
    say("listening");
    set_timeout(say, "timeout", 50);
    server_close(server);
}

void exercise(void) {
    Server *server = net_create_server(say, "connection");
    server_on(server, "close", say, "close");
    server_on(server, "listening", on_listening, server);

    set_immediate(say, "immediate");
    queue_microtask(say, "microtask");
    server_listen(server, 0);
    say("main");
}
