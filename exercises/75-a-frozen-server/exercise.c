#include <loopgrade_net.h>
#include <string.h>

static Server *server;

static void on_answer(void *path) {
    console_log("answer %s", (char *)path);
    if (strcmp(path, "/fast") == 0) {
        server_close(server);
    }
}

static void get(void *path) {
    http_get(server_port(server), path, on_answer, path);
}

static void on_request(void *response, void *arg) {
    const char *url = request_url(response);
    console_log("start %s", url);
    if (strcmp(url, "/slow") == 0) {
        get("/fast");
        set_timeout(say, "timeout", 50);
        block(150);
    }
    response_end(response, "");
    console_log("done %s", url);
}

void exercise(void) {
    server = http_create_server(on_request, NULL);
    server_on(server, "listening", get, "/slow");
    server_listen(server, 0);
}
