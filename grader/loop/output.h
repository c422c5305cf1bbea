/* What a run has printed. */
#pragma once

#include "loop/runtime.h"

/* Refuses output that no student could predict or type. */
void output_check(const Runtime *runtime);
/* The caller frees them with g_strfreev. */
char **output_lines(const Runtime *runtime);
