/* The ticks and timers of Node's own code, which a trace must not put down to the program. */
#pragma once

#include "loop/runtime.h"

void runtime_own_tick(Runtime *runtime, Callback callback);
/* Node emits an event that has listeners. A tick of its own is known by the last one before it
 * prints, and so is the arrival of data that turns out to be a request or a response. */
void runtime_label_event(Runtime *runtime, const char *event);
/* The timer that has just been set is shown only if it fires. */
void runtime_disown_timer(Runtime *runtime);
