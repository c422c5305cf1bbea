#include <loopgrade_net.h>

static Server *server;

static void on_request(void *response, void *arg) {
    console_log("request %s", request_url(response));
    set_immediate(say, "immediate");
    queue_microtask(say, "microtask");
    response_on(response, "finish", say, "finish");
    response_end(response, "hello");
    say("handler returns");
}

static void on_body(const char *body, void *arg) {
    console_log("body %s", body);
    server_close(server);
}

static void on_listening(void *arg) {
    http_get(server_port(server), "/hi", on_body, NULL);
    say("asked");
}

void exercise(void) {
    server = http_create_server(on_request, NULL);
    server_on(server, "listening", on_listening, NULL);
    server_listen(server, 0);
}
