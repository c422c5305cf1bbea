#pragma once

#include "support/support.h"

/* Makes each run of white space in the output one space, so that wrapping hides no phrase. */
static inline Result *unwrapped(Result *result) {
    g_autoptr(GRegex) space = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *out = result->out;
    result->out = g_regex_replace_literal(space, out, -1, 0, " ", 0, NULL);
    return result;
}
