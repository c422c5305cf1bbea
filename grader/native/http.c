/* HTTP as Node has it with `agent: false`: a connection for each GET, and whole bodies. Only this
 * file's two halves talk to each other, and each writes its message in one piece. */
#include "native/net.h"

#define REQUEST_START "GET "
#define REQUEST_END " HTTP/1.1\r\nConnection: close\r\n\r\n"
#define RESPONSE_START "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"

#define LISTEN(line, emitter, event, function, data) \
    lg_on(line, emitter, event, LG_HANDLER(function), data)

static const char *const RESPONSE_EVENTS[] = {"finish", "close", NULL};
static const EmitterKind RESPONSE = {.name = "a response", .events = RESPONSE_EVENTS};
static const char *const REQUEST_EVENTS[] = {"error", NULL};
static const EmitterKind REQUEST = {.name = "a request", .events = REQUEST_EVENTS};

static void pass_on(Completion completion) {
    if (completion.threw) {
        native.line = completion.line;
        native_throw(completion.value);
    }
}

/* The server's half */

typedef struct Response {
    Emitter *emitter, *socket;
    struct Response *next;
    Closure handler;
    const char *url;
    bool is_handled, has_ended;
} Response;

typedef struct {
    Closure handler;
    Response *responses;
} HttpServer;

static void handle_request(const char *text, void *data) {
    Response *response = data;
    size_t size = strlen(text) - strlen(REQUEST_START REQUEST_END);
    response->url = native_keep_text(heap_copy(text + strlen(REQUEST_START), size));
    pass_on(closure_call(response->handler, 0, response->emitter));
    response->is_handled = true;
}

static void await_request(void *socket, void *data) {
    HttpServer *server = data;
    Response *response = heap_new(Response);
    *response = (Response){emitter_create(&RESPONSE, response), socket, .handler = server->handler};
    Response **last = &server->responses;
    while (*last) {
        last = &(*last)->next;
    }
    *last = response;
    LISTEN(server->handler.line, socket, "data", handle_request, response);
}

static void close_idle_connections(NetServer *server) {
    const HttpServer *http = server->data;
    for (const Response *response = http->responses; response; response = response->next) {
        if (response->is_handled && response->has_ended) {
            lg_socket_destroy(native.line, response->socket, NULL);
        }
    }
}

Emitter *lg_http_create_server(int line, struct lg_handler on_request, const void *arg) {
    HttpServer *http = heap_new(HttpServer);
    http->handler = closure_of_handler(line, on_request, arg);
    native_expect_lasting(arg);
    Emitter *emitter = net_server_new(line);
    NetServer *server = emitter->source;
    server->speaks_http = true;
    server->before_close = close_idle_connections;
    server->data = http;
    LISTEN(line, emitter, "connection", await_request, http);
    return emitter;
}

const char *lg_request_url(int line, Emitter *response) {
    emitter_expect_kind(line, response, &RESPONSE);
    return ((const Response *)response->source)->url;
}

static Outcome emit_close(void *data) {
    const Response *response = data;
    return net_emit(response->handler.line, response->emitter, "close", NULL);
}

static Outcome emit_finish(void *data) {
    Response *response = data;
    net_next_tick(response->handler.line, emit_close, response);
    net_destroy_soon(response->socket);
    return net_emit(response->handler.line, response->emitter, "finish", NULL);
}

void lg_response_end(int line, Emitter *emitter, const char *body) {
    emitter_expect_kind(line, emitter, &RESPONSE);
    Response *response = emitter->source;
    if (response->has_ended || net_is_destroyed(response->socket)) {
        native_refuse("the response has been ended, or its socket destroyed; end it once");
    }
    response->has_ended = true;
    char *message = heap_printf(RESPONSE_START "%s", body ? body : "");
    lg_socket_write(line, response->socket, message);
    heap_free(message);
    net_next_tick(line, emit_finish, response);
}

/* The client's half */

typedef struct {
    Emitter *emitter, *socket;
    Closure on_body;
    char *message;
    bool is_over;
} Request;

static void send_request(void *data) {
    const Request *request = data;
    lg_socket_write(request->on_body.line, request->socket, request->message);
}

static void deliver_body(const char *text, void *data) {
    Request *request = data;
    request->is_over = true;
    net_destroy_soon(request->socket);
    pass_on(closure_call(request->on_body, 0, text + strlen(RESPONSE_START)));
}

static void fail(const char *error, void *data) {
    Request *request = data;
    request->is_over = true;
    pass_on(emitter_call(request->emitter, "error", error));
}

static void hear_hang_up(void *data) {
    Request *request = data;
    if (!request->is_over) {
        fail("socket hang up", request);
        lg_socket_destroy(request->on_body.line, request->socket, NULL);
    }
}

Emitter *lg_http_get(int line, int port, const char *path, struct lg_handler on_body,
                     const void *arg) {
    native_expect_given(line, path, "the path");
    if (!g_regex_match_simple("^/[!-~]*$", path, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0)) {
        native_refuse("a request's path must begin with / and have no spaces, as \"/a%%20b\" does");
    }
    Request *request = heap_new(Request);
    request->on_body = closure_of_handler(line, on_body, arg);
    native_expect_lasting(arg);
    request->emitter = emitter_create(&REQUEST, request);
    request->message = heap_printf(REQUEST_START "%s" REQUEST_END, path);
    request->socket = net_call(line, port, true);
    LISTEN(line, request->socket, "connect", send_request, request);
    LISTEN(line, request->socket, "data", deliver_body, request);
    LISTEN(line, request->socket, "error", fail, request);
    LISTEN(line, request->socket, "end", hear_hang_up, request);
    return request->emitter;
}
