/* The live world: libuv's clock and thread pool. It checks the steered world, with which it
 * shares nothing but the runtime. */
#pragma once

#include "loop/run.h"

typedef struct Live Live;

Live *live_new(uint32_t seed);
void live_free(Live *live);

/* RUN_DROPPED: the machine stalled for longer than the lag allows. */
RunStatus live_run(Live *live, Runtime *runtime, Conditions conditions);
