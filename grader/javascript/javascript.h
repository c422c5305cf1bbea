/* The front end for JavaScript exercises: it binds QuickJS to the runtime. */
#pragma once

#include "loop/runtime.h"

/* Compiles `source`, a .js or .mjs file in the working folder, and sets it as the runtime's
 * program, or refuses it. None of the program runs yet. Once to a thread. */
void javascript_load(Runtime *runtime, const char *source);

/* The same for a scenario that uses a student's file, or is that file. Only the scenario's lines
 * are printed, traces show the student's lines, and work and memory have limits. */
void javascript_load_scenario(Runtime *runtime, const char *source, const char *student_file);

/* Why `text` is neither a script nor a module, with its *line; NULL if it is one. The caller frees
 * it. */
char *javascript_syntax_error(const char *text, int *line);
