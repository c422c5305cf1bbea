#include "explore/live_wires.h"

#include "explore/live_clock.h"
#include "loop/state.h"

#include <uv.h>

enum { MOST_ENDS = 400 }; // of one run; well within the usual limit on descriptors

struct LiveWires {
    Carrier carrier;
    uv_loop_t loop; // of its own, so that waiting for bytes brings no trip back early
    bool has_loop;
    int ends;
};

typedef struct {
    uv_tcp_t tcp;
    size_t sent, received;
    bool failed;
} End;

static LiveWires *wires_of(const Runtime *runtime) {
    return (LiveWires *)runtime->run->world->carrier;
}

static End *end_new(LiveWires *wires) {
    End *end = g_new0(End, 1);
    uv_tcp_init(&wires->loop, &end->tcp);
    wires->ends++;
    return end;
}

static void end_free(uv_handle_t *end) {
    g_free(end);
}

/* A reset leaves no port waiting for a minute, which a thousand runs would feel. */
static void end_close(uv_handle_t *end, void *unused G_GNUC_UNUSED) {
    if (!uv_is_closing(end) && uv_tcp_close_reset((uv_tcp_t *)end, end_free) != 0) {
        uv_close(end, end_free);
    }
}

static void lend_room(uv_handle_t *end G_GNUC_UNUSED, size_t wanted G_GNUC_UNUSED, uv_buf_t *room) {
    static char bytes[65536];
    *room = uv_buf_init(bytes, sizeof bytes);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *room G_GNUC_UNUSED) {
    End *end = (End *)stream;
    end->received += (size_t)MAX(size, 0);
    end->failed |= size < 0;
}

static void on_connection(uv_stream_t *listener, int status) {
    End *accepted = listener->data;
    accepted->failed |= status != 0 || uv_accept(listener, (uv_stream_t *)accepted) != 0;
    end_close((uv_handle_t *)listener, NULL);
}

static void on_connect(uv_connect_t *call, int status) {
    ((End *)call->handle)->failed |= status != 0;
    call->data = NULL;
}

/* Any program on the machine could have called the listener first. */
static bool are_joined(End *client, End *accepted) {
    struct sockaddr_in own = {0};
    struct sockaddr_in seen = {0};
    int size = sizeof own;
    return !client->failed && !accepted->failed &&
           uv_tcp_getsockname(&client->tcp, (struct sockaddr *)&own, &size) == 0 &&
           uv_tcp_getpeername(&accepted->tcp, (struct sockaddr *)&seen, &size) == 0 &&
           own.sin_port == seen.sin_port;
}

static bool connect_ends(LiveWires *wires, End *client, End *accepted) {
    End *listener = end_new(wires);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr *name = (struct sockaddr *)&address;
    int size = sizeof address;
    uv_connect_t call = {.data = client};
    listener->tcp.data = accepted;
    if (uv_tcp_bind(&listener->tcp, name, 0) != 0 ||
        uv_listen((uv_stream_t *)listener, 1, on_connection) != 0 ||
        uv_tcp_getsockname(&listener->tcp, name, &size) != 0 ||
        uv_tcp_connect(&call, &client->tcp, name, on_connect) != 0) {
        return false;
    }
    while (call.data ||
           !(client->failed || accepted->failed || uv_is_readable((uv_stream_t *)accepted))) {
        uv_run(&wires->loop, UV_RUN_ONCE);
    }
    return are_joined(client, accepted) &&
           uv_read_start((uv_stream_t *)client, lend_room, on_read) == 0 &&
           uv_read_start((uv_stream_t *)accepted, lend_room, on_read) == 0;
}

/* The time that these three take is not the program's. */

static void join(Runtime *runtime, Wire *client, Wire *server) {
    LiveWires *wires = wires_of(runtime);
    live_clock_stop(runtime->world_data, runtime);
    wires->has_loop = wires->has_loop || uv_loop_init(&wires->loop) == 0;
    if (wires->has_loop && wires->ends < MOST_ENDS) {
        End *near = end_new(wires);
        End *far = end_new(wires);
        if (connect_ends(wires, near, far)) {
            client->world_data = near;
            server->world_data = far;
        }
    }
    live_clock_resume(runtime->world_data);
}

static bool has_arrived(const Wire *wire) {
    const End *near = wire->world_data;
    const End *far = wire->peer->world_data;
    return far->received == near->sent || far->failed;
}

static bool send_bytes(Runtime *runtime, Wire *wire, const char *bytes, size_t size) {
    End *end = wire->world_data;
    uv_buf_t buffer = uv_buf_init((char *)bytes, (unsigned)size);
    live_clock_stop(runtime->world_data, runtime);
    uv_tcp_nodelay(&end->tcp, wire->no_delay);
    int written = uv_try_write((uv_stream_t *)end, &buffer, 1);
    end->sent += (size_t)MAX(written, 0);
    uv_run(&wires_of(runtime)->loop, UV_RUN_NOWAIT);
    live_clock_resume(runtime->world_data);
    return has_arrived(wire);
}

/* The run's clock skips its waits, so the real acknowledgement may be far off. */
static void flush(Runtime *runtime, Wire *wire) {
    live_clock_stop(runtime->world_data, runtime);
    while (!has_arrived(wire)) {
        uv_tcp_nodelay(wire->world_data, true);
        uv_run(&wires_of(runtime)->loop, UV_RUN_ONCE);
    }
    live_clock_resume(runtime->world_data);
}

LiveWires *live_wires_new(void) {
    LiveWires *wires = g_new0(LiveWires, 1);
    wires->carrier = (Carrier){join, send_bytes, flush};
    return wires;
}

const Carrier *live_wires_carrier(const LiveWires *wires) {
    return &wires->carrier;
}

void live_wires_close_all(LiveWires *wires) {
    if (wires->ends > 0) {
        uv_walk(&wires->loop, end_close, NULL);
        uv_run(&wires->loop, UV_RUN_DEFAULT);
        wires->ends = 0;
    }
}

void live_wires_free(LiveWires *wires) {
    if (wires->has_loop) {
        uv_loop_close(&wires->loop);
    }
    g_free(wires);
}
