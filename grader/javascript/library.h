/* The parts of Node that are written in JavaScript, in assets/. Each is a CommonJS module that is
 * loaded when first used. It reaches the native functions through `require('../host')`, which
 * host.d.ts describes. */
#pragma once

#include "javascript/bytecode.h"
#include "javascript/engine.h"

/* The exports of assets/`name`.js. */
JSValue library_load(JSContext *js, const char *name);
/* Calls a function that a library exports. */
JSValue library_call(JSContext *js, const char *library, const char *name, int argc,
                     JSValueConst *argv);
/* Undefined if nothing has used it yet. */
JSValue library_if_loaded(JSContext *js, const char *name);

/* The exports of one of Node's modules, such as "node:fs/promises". Refuses any other. */
JSValue library_import(JSContext *js, const char *specifier);
