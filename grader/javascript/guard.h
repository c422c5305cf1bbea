/* Node's objects have more members than ours. A guard is a link in the prototype chain that
 * refuses the exercise when a name is looked up and not found, so no list of them can go stale. */
#pragma once

#include "javascript/engine.h"

void guards_install(JSContext *js);

/* Puts a guard right behind `object`. Refusals name "`name`.member". */
void guard(JSContext *js, JSValueConst object, const char *name);
/* The same, for an object that lacks only those of Node's members that begin with "_". */
void guard_internals(JSContext *js, JSValueConst object, const char *name);
bool is_guard(JSValueConst link);
/* Makes reading one property refuse the exercise with `reason`. The program may replace it. */
void forbid(JSContext *js, JSValueConst object, const char *property, const char *reason);
/* The same, as an unsupported feature of this name. */
void forbid_feature(JSContext *js, JSValueConst object, const char *property, const char *name);

/* Defines a property whose value `get` makes from `held`, until the program assigns another. */
void define_computed(JSContext *js, JSValueConst object, const char *property, JSCFunctionData *get,
                     JSValue held);
