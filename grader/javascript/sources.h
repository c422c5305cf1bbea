/* Finding and compiling the program's files, which are known by their paths from the exercise's
 * folder. Strings are in the run's heap, where the few that each file needs are left. */
#pragma once

#include "javascript/engine.h"

/* Whether a specifier names a file, as against one of Node's modules. */
bool source_is_local(const char *specifier);
char *source_resolve(JSContext *js, const char *importer, const char *specifier);
char *source_absolute(JSContext *js, const char *path);
char *source_folder(const char *absolute_path);

/* The text, without a BOM. */
char *source_read(JSContext *js, const char *path);
/* A function for CommonJS; else a module, with all that it imports. The file's extension,
 * package.json or its syntax says which. Refuses a syntax error. */
JSValue source_compile(JSContext *js, const char *path);
