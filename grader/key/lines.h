/* Lists of lines, in the one form in which keys and answers are compared: trimmed, in NFC, and
 * with no empty line. A list is a NULL-terminated array of strings. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LINE_OR "or"
#define LINE_NOTHING "(nothing)"
#define LINE_CRASHES "(crashes)"
#define LINE_NEVER_ENDS "(never ends)"

bool line_is_ending(const char *line);
/* Whether the line means something of its own in an answer, so that no program may print it. */
bool line_is_reserved(const char *line);
/* For a student to read: a reserved line in the chosen locale, and any other cut short after so
 * many characters. The caller frees it. */
char *line_as_shown(const char *line, long characters);

/* Adds the lines of `text`, which is valid UTF-8, to `lines`, which then owns them. It stops once
 * there are more than `most`. */
void lines_append(GPtrArray *lines, const char *text, size_t length, guint most);
/* Likewise, and adds to `spaced`, a set of pointers, those that come after a blank line. */
void lines_append_spaced(GPtrArray *lines, GHashTable *spaced, const char *text, size_t length,
                         guint most);
/* Turns an array of strings with no free function into a list. The caller owns it. */
char **lines_finish(GPtrArray *lines);

/* Adds an order to the text of an answer, after `or` if there is one already. */
void lines_write_order(GString *answer, char **lines);

/* A hash table whose keys are lists. `free_key` may be NULL. */
GHashTable *lines_table_new(GDestroyNotify free_key);
/* An array that owns lists. */
GPtrArray *lines_array_new(void);

/* A table from lines, which it borrows, to counts stored as pointers. */
GHashTable *lines_counter_new(void);
/* Counts the line once more, and returns its count. */
guint lines_count(GHashTable *counter, const char *line);
