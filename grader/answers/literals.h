/* The texts that a program spells out. A student can copy these; all else that it prints is
 * computed, and has to be predicted. */
#pragma once

#include "source/lexer.h"

typedef enum {
    LITERAL_PIECE,    // a string that only ever stands in one of the next kind
    LITERAL_JOINED,   // strings side by side in a call, as in log('F:', 'immediate')
    LITERAL_STRING,   // a string on its own
    LITERAL_TEMPLATE, // a template or a format, with a 0 for each value
} LiteralKind;

typedef struct {
    LiteralKind kind;
    int line, offset; // of its first appearance
    int count;        // of its appearances
} Literal;

/* A table from each line of each literal, in the form of key/lines.h, to its Literal. The caller
 * unrefs it. */
GHashTable *literals_find(const char *source, Language language);
