/* The program's main file, and require(). */
#pragma once

#include "javascript/engine.h"

/* Compiles the main file, or refuses it. Returns whether it is an ES module. */
bool modules_load_main(JSContext *js);
/* The last part of that, which a wrong rule repeats. */
bool modules_compile_main(JSContext *js);
Outcome modules_run_main(JSContext *js);

/* The exports of one of the program's files, or an exception. */
JSValue modules_require(JSContext *js, const char *path);
