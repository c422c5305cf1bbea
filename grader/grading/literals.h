/* The string literals of a program in C or JavaScript. They tell a line that the program has but
 * never prints, such as a cleared timer's, from a slip of the keyboard. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int line, column; // of its first appearance
    int count;        // of its appearances
} Literal;

/* A table from each literal's text, trimmed and in NFC, to its Literal. It leaves out those with
 * escapes or placeholders, whose text is not what they print. The caller unrefs it. */
GHashTable *literals_find(const char *source);

/* Literals with only a comma or a plus between them, as in log('F:', 'immediate'). */
typedef struct {
    char **strings;   // one or more, as they are typed, but in NFC
    bool is_argument; // nothing else is joined to them, and they are not in an array or assigned
} Run;

/* Every literal of the source, in an array of Run. The caller unrefs it. */
GPtrArray *literals_find_runs(const char *source);
