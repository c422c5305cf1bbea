/* The rest of the global object: what the libraries supply, and what is refused. */
#pragma once

#include "javascript/engine.h"

void globals_install(JSContext *js);
