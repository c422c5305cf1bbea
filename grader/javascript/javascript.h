/* The front end for JavaScript exercises: it binds QuickJS to the runtime. */
#pragma once

#include "loop/runtime.h"

/* Compiles `source`, a .js or .mjs file in the working folder, and sets it as the runtime's
 * program, or refuses it. None of the program runs yet. Once to a thread. */
void javascript_load(Runtime *runtime, const char *source);
