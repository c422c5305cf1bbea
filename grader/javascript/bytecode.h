/* The libraries in assets/, as cmake/compile_libraries.c compiles them during the build. Parsing
 * the few that every program needs would take a third of the time of a small key. */
#pragma once

#include <stddef.h>

/* The file names of libraries begin with this in a backtrace. */
#define LIBRARY_PREFIX "node:"

/* Evaluating it gives a function of `require` and `module`. */
typedef struct {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} Bytecode;

/* The last has no name. */
extern const Bytecode LIBRARY_BYTECODE[];
