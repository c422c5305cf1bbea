/* What differs from one run of Node to the next is no part of an order. A value, such as a time or
 * a port, leaves a blank in its line. The frames of a stack trace leave nothing. */
#pragma once

#include <stdbool.h>

/* Stands for any text, or none. So does an ellipsis that the program prints itself. */
#define LINE_BLANK "…"

bool line_has_blank(const char *line);
/* Whether `line` is `pattern` with its blanks filled in. A blank takes in the spaces beside it,
 * since they may be padding. */
bool line_fits(const char *pattern, const char *line);

/* `text`, which is valid UTF-8, without V8's stack frames. What follows the last frame on its line,
 * such as the " {" of a printed error, joins the line before them. The caller frees the result. */
char *text_without_frames(const char *text);
