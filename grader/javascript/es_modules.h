/* The engine's module loader: ES modules, and what they import of Node's modules and of CommonJS
 * files. assets/imports.js paces import(). */
#pragma once

#include "javascript/engine.h"

void es_modules_install(JSContext *js);

/* Makes a module that source_compile() gave known by its path, and gives it an import.meta. */
void es_module_adopt(JSContext *js, JSValueConst module, const char *path);
bool es_module_is_loaded(JSContext *js, const char *path);

/* Runs it as far as it goes without waiting, and returns the promise of its end. Refuses an import
 * of what is not exported. */
JSValue es_module_evaluate(JSContext *js, JSValue module);
/* require() of one that is loaded: its namespace, or an exception. */
JSValue es_module_require(JSContext *js, const char *path);
