/* Taking the comments out of a program, since an author's comments tend to tell the answer. */
#pragma once

#include <stdbool.h>

/* `source`, in C or JavaScript, without its comments. Every line keeps its number, because feedback
 * cites them. The caller frees the result.
 *
 * Only a parser can always tell a division from a regular expression, so the caller should check
 * that the result still does the same. */
char *without_comments(const char *source, bool is_javascript);
