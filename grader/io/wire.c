#include "io/wire.h"

#include "loop/state.h"

#include <errno.h>
#include <string.h>

/* A new connection's window is a little under 64 KiB, and its segments half of that. */
enum { MOST_UNREAD = 64000, MOST_HELD = 30000 };
/* Linux acknowledges a connection's first 16 small segments at once, and fewer large ones. */
enum { SURE_QUICK_ACKS = 14, SMALL_SEGMENT = 1500 };
enum { SOONEST_ACK_MS = 40, LATEST_ACK_MS = 48 };

typedef enum { NOT_HELD, UNTIL_READ, UNTIL_SOONEST_ACK, UNTIL_LATEST_ACK, HOLDS } Hold;

static const Carrier *carrier_of(const Runtime *runtime, const Wire *wire) {
    return wire->world_data ? runtime->run->world->carrier : NULL;
}

static void append(Bytes *bytes, const char *more, size_t size) {
    bytes->start = heap_realloc(bytes->start, bytes->size + size + 1);
    memcpy(bytes->start + bytes->size, more, size);
    bytes->size += size;
    bytes->start[bytes->size] = '\0';
}

static Bytes take(Bytes *bytes) {
    Bytes taken = *bytes;
    *bytes = (Bytes){0};
    return taken;
}

void wires_join(Runtime *runtime, Wire *client, Wire *server) {
    client->peer = server;
    server->peer = client;
    if (runtime->run->world->carrier) {
        runtime->run->world->carrier->join(runtime, client, server);
    }
}

static void stop_awaiting_ack(Wire *wire) {
    wire->awaits_ack = false;
    if (wire->ack_timer.list) {
        timer_clear(wire->writer, &wire->ack_timer);
    }
    if (wire->sent) {
        reading_drop(wire->writer, g_steal_pointer(&wire->sent));
    }
}

static void reset(Wire *wire) {
    if (!wire->is_reset) {
        wire->is_reset = true;
        wire->error = wire->got_fin ? EPIPE : ECONNRESET;
        stop_awaiting_ack(wire);
        heap_free(take(&wire->held).start);
    }
}

static void acknowledge(Runtime *runtime, Wire *wire);

/* Sends what is held, if anything. Each segment acknowledges what came the other way. */
static void transmit(Runtime *runtime, Wire *wire) {
    Bytes bytes = take(&wire->held);
    Wire *peer = wire->peer;
    if (bytes.size == 0) {
        return;
    }
    stop_awaiting_ack(wire);
    if (carrier_of(runtime, wire)) {
        carrier_of(runtime, wire)->flush(runtime, wire);
    }
    if (peer->closed) {
        reset(wire);
    } else {
        append(&peer->unread, bytes.start, bytes.size);
        peer->has_received = true;
        wire->answers |= wire->has_received;
        wire->awaits_ack = !wire->no_delay;
        wire->sent = wire->awaits_ack && peer->answers ? clock_read_for_timer(wire->writer) : NULL;
        int used = bytes.size > SMALL_SEGMENT ? SURE_QUICK_ACKS : 1;
        wire->quick_acks = MIN(wire->quick_acks + used, SURE_QUICK_ACKS);
        acknowledge(runtime, peer);
    }
    heap_free(bytes.start);
}

/* What `wire` has sent is acknowledged. */
static void acknowledge(Runtime *runtime, Wire *wire) {
    stop_awaiting_ack(wire);
    transmit(runtime, wire);
}

static Outcome acknowledge_late(void *data) {
    Wire *wire = data;
    wire->peer->answers = false;
    acknowledge(wire->writer, wire);
    return RETURNED;
}

static int64_t unacknowledged_ms(const Wire *wire) {
    return clock_ideal_ms(wire->writer) - wire->sent->ideal_ms;
}

/* Nagle's algorithm holds a write back while an earlier one is not acknowledged. Whether it is
 * depends on guesses that Linux makes, so each possibility is an option. */
static Hold choose_hold(Runtime *runtime, Wire *wire, bool may_have_arrived) {
    Hold options[HOLDS];
    int count = 0;
    if (wire->awaits_ack && !wire->no_delay && !wire->peer->closed) {
        if (wire->quick_acks == SURE_QUICK_ACKS && wire->peer->unread.size > 0) {
            options[count++] = UNTIL_READ;
        }
        if (wire->sent && unacknowledged_ms(wire) < LATEST_ACK_MS) {
            options[count++] = UNTIL_SOONEST_ACK;
            options[count++] = UNTIL_LATEST_ACK;
        }
    }
    if (count == 0) {
        return NOT_HELD;
    }
    tracer_note_race(runtime, RACE_WRITE_HELD);
    int choice = choose_number(runtime, CHOICE_HELD, count + may_have_arrived) - may_have_arrived;
    wire->peer->answers &= choice >= 0;
    return choice < 0 ? NOT_HELD : options[choice];
}

static void hold_until_ack(Wire *wire, int ack_ms) {
    int64_t left_ms = ack_ms - unacknowledged_ms(wire);
    timer_start_hidden(wire->writer, &wire->ack_timer, (Callback){acknowledge_late, NULL, wire},
                       (int)MAX(left_ms, 1));
}

int wire_write(Runtime *runtime, Wire *wire, const char *bytes, size_t size) {
    if (wire->is_reset || wire->sent_fin) {
        return wire->error ? wire_take_error(wire) : EPIPE;
    }
    if (size == 0) {
        return 0;
    }
    wire->writer = runtime;
    bool joins_held = wire->held.size > 0;
    append(&wire->held, bytes, size);
    const Carrier *carrier = carrier_of(runtime, wire);
    size_t in_flight = wire->peer->unread.size + wire->held.size;
    bool arrived = !carrier || in_flight > MOST_UNREAD || carrier->send(runtime, wire, bytes, size);
    Hold hold = joins_held ? UNTIL_READ : choose_hold(runtime, wire, arrived);
    if (in_flight > MOST_UNREAD || (hold != NOT_HELD && wire->held.size > MOST_HELD)) {
        refuse("line %d: a socket has %zu bytes on their way at once. How TCP cuts up so many "
               "differs from run to run. Send no more than %d before the other side has read them",
               runtime->program.current_line(runtime->program.data), in_flight, MOST_HELD);
    }
    if (hold == NOT_HELD) {
        transmit(runtime, wire);
    } else if (hold != UNTIL_READ) {
        hold_until_ack(wire, hold == UNTIL_SOONEST_ACK ? SOONEST_ACK_MS : LATEST_ACK_MS);
    }
    return 0;
}

Bytes wire_read(Runtime *runtime, Wire *wire) {
    Bytes bytes = take(&wire->unread);
    Wire *peer = wire->peer;
    if (!peer->ack_timer.list && (peer->held.size > 0 || !wire->answers)) {
        acknowledge(runtime, peer);
    }
    return bytes;
}

int wire_take_error(Wire *wire) {
    int error = wire->error;
    wire->error = 0;
    return error;
}

void wire_set_no_delay(Runtime *runtime, Wire *wire, bool no_delay) {
    wire->no_delay = no_delay;
    if (no_delay) {
        transmit(runtime, wire);
    }
}

void wire_shut_down(Runtime *runtime, Wire *wire) {
    transmit(runtime, wire);
    if (wire->peer && !wire->is_reset && !wire->sent_fin) {
        wire->sent_fin = wire->peer->got_fin = true;
        acknowledge(runtime, wire->peer);
    }
}

void wire_close(Runtime *runtime, Wire *wire, bool abruptly) {
    wire->closed = true;
    if (!abruptly && wire->unread.size == 0) {
        wire_shut_down(runtime, wire);
    } else if (wire->peer && !wire_is_hung_up(wire)) {
        reset(wire->peer);
    }
    reset(wire);
    heap_free(take(&wire->unread).start);
}
