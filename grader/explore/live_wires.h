/* Real TCP connections for a live run's wires. Each is made to a listener of its own on 127.0.0.1,
 * at a port that the system picks. If the system allows none, the wire stays simulated. */
#pragma once

#include "io/wire.h"

typedef struct LiveWires LiveWires;

LiveWires *live_wires_new(void);
const Carrier *live_wires_carrier(const LiveWires *wires);
/* After each run. */
void live_wires_close_all(LiveWires *wires);
void live_wires_free(LiveWires *wires);
