/* Where in the program's own files something happens. */
#pragma once

#include "javascript/engine.h"

typedef struct {
    char file[256];
    int line;   // 0 if unknown, and then `file` is the main file, or the student's
    int column; // in the rewritten text
} Place;

/* The innermost frame of a QuickJS backtrace that is neither native nor in a library. */
Place place_in_backtrace(JSContext *js, JSValueConst backtrace);
/* Whether its innermost frame that is not native is in a library. */
bool backtrace_is_in_library(JSContext *js, JSValueConst backtrace);
/* Whether the running native function was called by a library. */
bool is_called_by_library(JSContext *js);
/* Whether the innermost of the program's own frames is in this file. */
bool is_called_from(JSContext *js, const char *file);

/* The line of the main file, or else of the student's, that called the running native function, or
 * 0. This runs no script and is charged as no work, so a traced run may ask more often than
 * another. */
int line_of_call(JSContext *js);

/* "file:line: text", in the run's heap. */
char *place_say(Place place, const char *text);

/* Refuse the exercise, at the place of the call. */
G_GNUC_NORETURN void refuse_here(JSContext *js, const char *format, ...) G_GNUC_PRINTF(2, 3);
G_GNUC_NORETURN void refuse_unsupported(JSContext *js, const char *feature);
G_GNUC_NORETURN void refuse_unsupported_at(Place place, const char *feature);
