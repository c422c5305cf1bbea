/* Making the engine that of one version of Node. */
#pragma once

#include "javascript/engine.h"

/* Not while loading. */
const NodeVersion *version_of(JSContext *js);

/* Takes from the language what this version lacks, and tells the libraries of the rest. */
void version_apply(JSContext *js);
