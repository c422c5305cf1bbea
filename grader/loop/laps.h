/* A student's loop that does not return. An engine reports a lap every so many steps, so what
 * happens here depends on counts alone. */
#pragma once

#include "loop/runtime.h"

/* The run never ends if it is in exactly the state of an earlier lap of this callback. It is
 * refused once the process has used up its laps. */
void laps_count(Runtime *runtime);

/* The process may use as many again. */
void laps_renew(void);
