/* A teaching key runs its program some thirty times, and a short one spends half of each run on
 * loading `console` and `process`. So those are loaded once, before the first. */
#pragma once

#include "javascript/engine.h"

void warm_up(JSContext *js);
