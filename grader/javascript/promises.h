/* The engine's job queue and its rejected promises, as the runtime needs them. */
#pragma once

#include "javascript/engine.h"

void promises_install(JSContext *js);

/* As JS_EvalFunction(), but a throw leaves no rejection to report other than the result. */
JSValue promises_evaluate_module(JSContext *js, JSValue module);
/* Takes `evaluation`, the promise of the main ES module, and reports its rejection as Node does. */
void promises_watch_module(JSContext *js, JSValue evaluation);

/* For Program; `js` is the context. */
void promises_queue_job(void *js, Callback callback);
bool promises_have_job(void *js);
void promises_run_job(void *js);
