/* How an answer says which paper it is for. The caller frees each result. */
#pragma once

#include <stdbool.h>

/* The name in a line such as "Paper: A" at `line`; NULL for any other line. */
char *paper_in_line(const char *line);
/* What the lines from `text` to `end` name; NULL if none does, and "A or B" if they differ. */
char *paper_in_lines(const char *text, const char *end);
/* The name in a text that has no other job, such as "A" or "Paper A"; NULL if it is blank. */
char *paper_in_field(const char *text);

/* Whether a column with this heading, or a file with this stem, is such a field. */
bool is_paper_field(const char *name);
