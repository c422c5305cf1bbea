/* The two ports of a MessageChannel. Messages arrive in the poll phase, and the close event in
 * the close phase. A port that is never connected is a plain handle. The two may belong to
 * different threads. */
#pragma once

#include "loop/task.h"

typedef struct Port Port;

/* The runtime owns the port. `on_close` runs when it has closed. */
Port *port_new(Runtime *runtime, Callback on_close);
void ports_connect(Port *one, Port *other);
struct Handle *port_handle(Port *port);

/* `deliver_message` runs when the other port receives the message. */
void port_post(Port *from, Callback deliver_message);
/* A port holds its messages until it is started, and holds the loop only while it has a ref. A
 * new port is neither; in Node its first message listener brings both. */
void port_set_started(Port *port, bool started);
void port_set_ref(Port *port, bool has_ref);
void port_close(Port *port);
/* Delivers what waits, with no drain and even if the port is not started. Then it is gone. */
void port_empty_and_drop(Port *port);
