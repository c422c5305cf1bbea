/* Built-in functions that go through a whole array or string take time, but neither allocate nor
 * branch, which is all that the engine reports. */
#pragma once

#include "javascript/engine.h"

/* Makes them count their work. It comes after anything else that replaces one of them. */
void scans_install(JSContext *js);
