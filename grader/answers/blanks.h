/* Lines with a blank, `…`, where a value varies from run to run. A student may write anything in
 * its place, or nothing. */
#pragma once

#include <glib.h>

#define BLANK "…"

enum { NO_FIT = -1 };

/* How many of the line's own words the text has, if it is that line with its blanks filled in; else
 * NO_FIT. A line that has no words fits every text, with 0. */
int blanks_fit(const char *line, const char *text);
