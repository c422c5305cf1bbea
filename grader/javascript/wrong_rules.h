/* The misconceptions about promises and async functions. The engine has no hook at which they could
 * be made true, so a run under one compiles the program again, with its text changed. No other run
 * comes near this code.
 *
 *   new Promise(f)    queues f as a job
 *   async f() {       begins with `await 0`
 *   await x           awaits a new promise that x resolves; or holds the thread until x settles */
#pragma once

#include "javascript/engine.h"

/* For Program.rewrite. Required files are changed too, but not imported ones, which are loaded. */
bool wrong_rule_rewrite_program(void *js, Rewriting rewriting);

/* Takes over `source`, and returns its new text. Both are in the run's heap. Every line keeps its
 * number. */
char *wrong_rule_rewrite(char *source, Rewriting rewriting);
