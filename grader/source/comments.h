/* Taking the comments out of a program, since an author's comments tend to tell the answer. */
#pragma once

#include "source/lexer.h"

/* `source` without its comments, and without what `#if 0` hides. Every line keeps its number,
 * because feedback cites them. The caller frees the result.
 *
 * Only a parser can always tell a division from a regular expression, so the caller should check
 * that the result still does the same. */
char *without_comments(const char *source, Language language);
