/* What QuickJS keeps in the run's heap that has no bearing on what the program will do: its list of
 * all objects, its counters, tables hashed by address, and slots that are no longer in use. */
#pragma once

#include "javascript/engine.h"

/* Finds those parts in a new engine. If this build of QuickJS is not laid out as expected, it
 * returns false, and ENGINE_MEMORY must not be used. Equal states are then seldom recognised, but
 * different ones are still told apart. */
bool state_install(JSContext *js);

/* For a Program whose data is the context. */
extern const ProgramMemory ENGINE_MEMORY;
