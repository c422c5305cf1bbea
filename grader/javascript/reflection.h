/* Our stand-ins for Node's objects have other keys than Node's, and their functions other lengths.
 * A program that would see that is refused. */
#pragma once

#include "javascript/engine.h"

void reflection_install(JSContext *js);

/* The program is about to list or copy the keys of this value. */
void reflection_screen_keys(JSContext *js, JSValueConst value);

/* Gives the functions among a library's exports the names that they are exported under, if they
 * have none, and makes their lengths unreadable. */
void reflection_prepare(JSContext *js, JSValueConst exports);
