/* Random programs, written straight against the runtime. */
#pragma once

#include "loop/run.h"

/* The runtime, loaded with a program that follows the current script. */
Runtime *script_runtime(void);

/* Makes a new current script with about `calls` scheduling calls. */
void script_randomise(GRand *random, int calls);
/* The script as text, for a failure's message. Static. */
const char *script_text(void);
