/* Reading an answer that names choices by their labels, such as `A, C`. */
#pragma once

#include "answers/reading.h"

typedef struct {
    guint ticked;        // bit i stands for labels[i]; from the rows that hold only labels
    bool has_other_text; // which may change what those mean
} Ticks;

/* `labels` has one ASCII character for each choice. The others are as for answer_read(). */
Ticks ticks_read(const Printout *printout, const char *const *names, const char *text,
                 size_t length, const char *labels);
