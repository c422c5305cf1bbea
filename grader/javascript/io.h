/* The runtime's file calls, read streams and ports, for the libraries that dress them as Node's. */
#pragma once

#include "javascript/engine.h"

void files_install(JSContext *js);
void ports_install(JSContext *js);
void sockets_install(JSContext *js);
void computations_install(JSContext *js);

/* For Program; `js` is the context. */
int js_pool_size(void *js);
