/* The places in a source where a label might stand. Only a trial can tell whether one does: the
 * same string may be printed in one place, and name an event in another. */
#pragma once

#include "source/lexer.h"

/* Owns its strings. */
typedef struct {
    size_t from, to; // in the source
    char *text;      // what it prints
    char *role;      // such as "resolve 1": the call that it is an argument of, and which
    bool is_number;  // so a word needs quotes there
    bool is_printed; // by the look of it, if that code is reached
    int label;       // the number of the placeholder that replaces it, or NO_LABEL
} Site;

enum { NO_LABEL = -1 };

/* Of Site, in order, and all with NO_LABEL. The caller unrefs it. */
GArray *sites_find(const char *source, Language language);
/* `source` with a placeholder at each site that has a label. The caller frees it. */
char *sites_mark(const char *source, const GArray *sites);
