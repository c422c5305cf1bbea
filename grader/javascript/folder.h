/* The folder in which the program believes that it runs. It differs from machine to machine, so a
 * run with a quirk (loop/chance.h) shows another, and a program that measures its path has no key.
 * Strings are in the run's heap. */
#pragma once

#include "javascript/engine.h"

/* The folder, for a program that can look at its path. The caller frees it. */
char *folder_shown(JSContext *js);
/* The same, but it does not by itself cause another folder to be tried. */
char *folder_of_run(JSContext *js);
/* Whether CommonJS source can look at its path, as against handing it to a new Worker. */
bool folder_is_seen_by(const char *source);

/* A text with the real folder in place of the shown one, and the reverse. Each consumes `text`,
 * which may be NULL. */
char *with_real_folder(JSContext *js, char *text);
char *with_shown_folder(JSContext *js, char *text);
