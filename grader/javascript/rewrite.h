/* Adds to a program's text what the engine has no hook for. Every line keeps its number.
 *
 *   catch clauses   show the error to error_screen()
 *   throw, await    note their lines, for crashes and traces
 *   for await       awaits the iterator's clean-up when it is left early, as QuickJS does not
 *   yield*          is refused where its one extra job in QuickJS could show
 *   destructuring   and for-of fail in V8's words
 *   **              shows its result to inexact_result()
 *   counting loops  jump to their last turn
 *   import()        goes through assets/imports.js, which takes as long as Node does
 *   import * as     gives one of Node's modules itself, so that its guard sees what is missing */
#pragma once

/* The global that holds the functions of hooks.c, and the prefix of the variables that we add. */
#define HOOKS "__loopgrade"

/* The new text, in the run's heap, or NULL if its brackets seem not to match. Refuses syntax that
 * is not supported; `path` is for that. */
char *rewrite(const char *path, const char *source);
