/* What `check` does with a code exercise. */
#pragma once

#include "cli/check/findings.h"
#include "course/exercise.h"

/* Proves that the reference passes and that the starter does not. Fails only if the sandbox cannot
 * be set up. */
bool check_code(const Exercise *exercise, bool no_cache, Findings *findings, GError **error);
