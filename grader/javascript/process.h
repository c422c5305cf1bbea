/* The native half of `process`: ticks, output, the clock, exit, and the events of its own. */
#pragma once

#include "javascript/engine.h"

void process_install(JSContext *js);

/* Calls the listeners of an event. Returns whether there were any, or an exception. */
JSValue process_emit(JSContext *js, const char *event, JSValueConst first, JSValueConst second);
/* Hands `thrown` to the uncaughtException listeners. Without any, the run ends here. `line` is
 * where it was thrown, for a value that does not know. */
void process_uncaught(JSContext *js, JSValue thrown, const char *origin, int line);

/* For Program; `js` is the context. */
Outcome js_emit_before_exit(void *js);
Outcome js_emit_exit(void *js);

/* Node would emit a warning about `subject` here. Refuses a program that listens for that. */
void process_would_warn(JSContext *js, const char *subject);
