/* Finds the lines that divide a text into answers. */
#pragma once

#include "intake/catalogue.h"

enum { MOST_HEADINGS = 10000 };

/* It points into the text. */
typedef struct {
    const char *start, *end;
    const char *below; // the next line
    int number;        // of the line, from 1
    size_t marks;      // how many # it begins with
    int exercise;      // the one that it names, or NO_EXERCISE
    bool is_exact;     // it holds that name as it is, and nothing else
    bool has_more;     // it also holds what may be the answer's beginning
    bool is_doubtful;  // it has no marks, and may be a printed line of the answer above
} Heading;

/* Of Heading, in order. With MOST_HEADINGS of them, the text was not read to its end. */
GArray *headings_find(const Catalogue *catalogue, const char *text);

/* Without the marks. The caller frees it. */
char *heading_text(const Heading *heading);
