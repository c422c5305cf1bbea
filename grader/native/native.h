/* The front end for C exercises: it implements loopgrade.h on the runtime. */
#pragma once

#include "loop/runtime.h"

/* Compiles `source`, which is in `folder`, to the shared object `object` with $CC. `scratch` is a
 * folder for the headers. A problem carries the compiler's message. Runs in a child process. */
bool native_compile(const char *folder, const char *source, const char *scratch, const char *object,
                    GError **error);

/* Loads `object` and sets it as the runtime's program, or refuses it. Once to a process, whose
 * working folder is the exercise's. `source` is the name of its source file. */
void native_load(Runtime *runtime, const char *object, const char *source);
