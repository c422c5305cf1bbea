/* V8's words for the errors that the engine makes. */
#pragma once

#include "javascript/engine.h"

/* V8's message for the error that has this message and backtrace in QuickJS, in the run's heap.
 * NULL unless it is certain. */
char *message_of_v8(JSContext *js, const char *message, JSValueConst backtrace);
