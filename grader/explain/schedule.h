/* A schedule in a few words: what has to come late, or early, for a run to go as it does. */
#pragma once

#include "key/trace.h"

/* A sentence such as "It happens if the second readFile (line 5) finishes before the first readFile
 * (line 5)." The caller frees it. */
char *describe_schedule(const Trace *trace);
