/* Laying out text for a terminal of 80 columns. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum { PAGE_WIDTH = 80 };

/* The columns that `text`, valid UTF-8 without control characters, takes up. */
int text_width(const char *text);

/* Writes `text`, and then spaces up to `width` columns. */
void print_padded(FILE *stream, const char *text, int width);

/* Writes a user's `text`, made inert, and ends the line. The cursor is at column `indent`, and
 * lines that are broken between words to fit the page go on from there. */
void print_wrapped(FILE *stream, int indent, const char *text);

/* The ending of a regular noun after `count`. */
static inline const char *plural(gint64 count) {
    return count == 1 ? "" : "s";
}

/* At most `characters` of valid UTF-8 `text`, with an ellipsis if there was more. The caller frees
 * it. */
char *shortened(const char *text, long characters);
