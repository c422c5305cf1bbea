/* A scenario and a student's code share one engine, but only the scenario may print. It has a
 * `console` of its own, as a variable that no other file can name. The global one is mute. */
#pragma once

#include "javascript/engine.h"

/* `student_file` is NULL for a program that students only read. */
void scenario_install(JSContext *js, const char *student_file);

/* Whether the main file is a scenario that uses a student's file, and is not that file itself. */
bool is_scenario_run(JSContext *js);

/* The library that a file gets when it asks for `name`, as a global or as a module. */
const char *scenario_library_for(JSContext *js, const char *name);

/* What goes before the text of a file, on its first line. It is static, and "" unless the file is
 * the scenario. */
const char *scenario_preamble(JSContext *js, const char *path, bool as_module);

/* JS_Eval for a text that begins with a preamble. */
JSValue scenario_evaluate(JSContext *js, const char *text, const char *path, int flags);

/* A student who replaced setTimeout or fs.readFile could take the races out of a scenario. After
 * these, only the scenario may assign to those functions; any other file is refused. */
void scenario_guard_globals(JSContext *js);
void scenario_guard_library(JSContext *js, const char *name, JSValueConst exports);
