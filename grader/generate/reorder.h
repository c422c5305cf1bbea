/* Putting a stencil's independent statements in another order. Independence is judged by the look
 * of the source, so that the result reads well; whether it is a fair variant, its key decides. */
#pragma once

#include "source/lexer.h"

/* The caller frees the result. A statement's place follows from `seed` and from the placeholders
 * that it reaches, so twins that are given one seed tend to stay twins. */
char *reordered(const char *source, Language language, guint32 seed);
