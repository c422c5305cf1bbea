/* Keeps the engine's wording out of keys. An error gets V8's message and a stack whose frames are
 * never printed. If V8's words are not known, reading the message refuses the exercise. */
#pragma once

#include "javascript/place.h"

void errors_install(JSContext *js);

/* Every thrown value passes through this before the program sees it. If the engine made it, it
 * gets Node's message or an unreadable one. */
void error_screen(JSContext *js, JSValueConst thrown);
/* The same for what an assignment to this initialised variable threw. */
void error_screen_assignment(JSContext *js, JSValueConst thrown, const char *variable);

/* An Error with one of Node's codes, whose message only describes a crash. */
JSValue error_with_code(JSContext *js, const char *type, const char *code, const char *message);
/* Throws ERR_INVALID_ARG_TYPE. */
JSValue throw_bad_callback(JSContext *js, JSValueConst callback);
/* Throws as the program itself would: the message is left as it is. */
JSValue throw_type_error(JSContext *js, JSValue message);

/* What was thrown, and the same after "file:line: ", in the run's heap. `line` serves for a value
 * that does not know its own. */
char *error_text(JSContext *js, JSValueConst thrown);
char *error_describe(JSContext *js, JSValueConst thrown, int line);
/* Refuses the exercise with the pending exception, such as a syntax error. */
G_GNUC_NORETURN void refuse_exception(JSContext *js);
