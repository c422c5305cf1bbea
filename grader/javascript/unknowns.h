/* What a script can ask for that differs between runs, engines or machines; see loop/chance.h. */
#pragma once

#include "javascript/engine.h"

void unknowns_install(JSContext *js);

/* The result of a function such as sin or pow, whose last digit V8 may round the other way. */
JSValue inexact_result(JSContext *js, JSValue result);

/* Printed text as an order holds it: without stack frames, and with a blank for the folder's path,
 * a timer's id or a file descriptor. It is in the run's heap; NULL if the text stays as it is. */
char *text_for_order(JSContext *js, const char *text);
