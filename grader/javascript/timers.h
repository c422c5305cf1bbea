/* The global timer functions, and their Timeout and Immediate objects. */
#pragma once

#include "javascript/engine.h"

void timers_install(JSContext *js);
