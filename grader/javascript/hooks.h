/* The functions that rewritten source calls; see rewrite.h. */
#pragma once

#include "javascript/engine.h"

void hooks_install(JSContext *js);
