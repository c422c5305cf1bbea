/* The native half of worker_threads. Each worker has an engine of its own. */
#pragma once

#include "javascript/engine.h"

void workers_install(JSContext *js);

/* Node runs a worker's CommonJS script as a port's listener, so what that throws waits for a tick.
 * If that applies, this takes over `thrown`, and says so. */
bool workers_put_off_throw(JSContext *js, JSValue thrown);
/* The thread is about to crash. If it is a worker, its parent gets a copy of `thrown`. */
void workers_note_crash(JSContext *js, JSValueConst thrown);
