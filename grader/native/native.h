/* The front end for C exercises: it implements loopgrade.h on the runtime. */
#pragma once

#include "loop/runtime.h"

/* Loads `object` and sets it as the runtime's program, or refuses it. Once to a process, whose
 * working folder is the exercise's. `source` is the name of its source file. */
void native_load(Runtime *runtime, const char *object, const char *source);
