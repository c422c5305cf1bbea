/* Showing what would otherwise hide in a user's text, or disguise it. */
#pragma once

#include <glib.h>

/* Appends `character`, or an escape such as \x1b if it is a control character other than a tab, or
 * reorders the text around it. */
void append_visible(GString *text, gunichar character);

/* The same for all of `text` but its line feeds, as valid UTF-8. A negative `length` means up to
 * the NUL. The caller frees the result. */
char *visible_text(const char *text, gssize length);
