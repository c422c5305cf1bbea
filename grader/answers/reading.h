/* Reading a prediction as people type it. An exact match always wins; decoration is undone only
 * where that leaves one reading; and what is left in doubt goes to a person. */
#pragma once

#include "answers/vocabulary.h"

enum { MAX_ANSWER_BYTES = 1 << 20, MAX_ANSWER_LINES = 10000, MAX_ALTERNATIVES = 1000 };

/* What the reader knows of an exercise. It is not told any order. */
typedef struct {
    Vocabulary *vocabulary;
    GHashTable *copies; // printable line -> the most times that one run prints it, as a pointer
    guint fewest_lines; // that a run prints
} Printout;

/* The caller owns the fields. A blank answer has neither orders nor a reason. */
typedef struct {
    GPtrArray *orders; // of char **; empty if it is unreadable
    char **notes;      // on what was undone
    char *reason;      // why it is unreadable; else NULL
} Reading;

/* `text` is any bytes. */
Reading answer_read(const Printout *printout, const char *text, size_t length);
