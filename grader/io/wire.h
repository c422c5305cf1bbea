/* One end of a TCP connection over the loopback, as Linux has it: what is sent arrives at once,
 * unless Nagle's algorithm holds it back. A wire runs no callback of the program's. */
#pragma once

#include "loop/timers.h"

typedef struct {
    char *start;
    size_t size;
} Bytes;

/* It is zeroed, and in the run's heap. Its owner may read it. */
typedef struct Wire {
    struct Wire *peer;
    Bytes unread, held;
    Timer ack_timer; // runs while `held` waits for a delayed acknowledgement
    Runtime *writer; // the thread that holds that timer and `sent`
    /* When the bytes left whose acknowledgement may be delayed; or NULL. */
    struct Reading *sent;
    void *world_data;

    // Its state: every field from here on.
    int quick_acks; // how many of the peer's first, immediate acknowledgements are used up
    int error;      // an errno value that the next call reports
    bool awaits_ack, no_delay;
    bool has_received, answers; // it has sent after receiving, so Linux may delay its acks
    bool got_fin, sent_fin, is_reset, closed;
} Wire;

/* A world with real sockets sends the same bytes over a real connection. */
typedef struct Carrier {
    void (*join)(Runtime *runtime, Wire *client, Wire *server);
    /* Says whether all that the wire has sent has arrived. */
    bool (*send)(Runtime *runtime, Wire *wire, const char *bytes, size_t size);
    /* Returns when it has. */
    void (*flush)(Runtime *runtime, Wire *wire);
} Carrier;

void wires_join(Runtime *runtime, Wire *client, Wire *server);

/* Returns an errno value, or 0. Refuses more bytes than are sure to arrive in one piece. */
int wire_write(Runtime *runtime, Wire *wire, const char *bytes, size_t size);
/* Takes all that has arrived. The caller frees it with heap_free(). */
Bytes wire_read(Runtime *runtime, Wire *wire);
int wire_take_error(Wire *wire);
void wire_set_no_delay(Runtime *runtime, Wire *wire, bool no_delay);

void wire_shut_down(Runtime *runtime, Wire *wire);
/* The peer is reset if `abruptly`, or if bytes lie unread. */
void wire_close(Runtime *runtime, Wire *wire, bool abruptly);

static inline bool wire_is_readable(const Wire *wire) {
    return wire->unread.size > 0 || wire->got_fin || wire->is_reset;
}

/* Both directions are over: epoll's POLLHUP. */
static inline bool wire_is_hung_up(const Wire *wire) {
    return wire->is_reset || (wire->got_fin && wire->sent_fin);
}
