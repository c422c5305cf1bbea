/* A script's function as the runtime's Callback. */
#pragma once

#include "javascript/engine.h"

/* The callback holds its own references to all of these. */
Callback callback_new(JSContext *js, JSValueConst function, JSValueConst self, int argc,
                      JSValueConst *argv);

/* Settles a call that the loop made: consumes its result, and reports an exception as uncaught. */
Outcome outcome_of(JSContext *js, JSValue result);
