/* Writing for a terminal or a CI log. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
    const char *bold, *dim, *red, *green, *yellow, *cyan, *reset;
} Palette;

/* Escape codes if `stream` is a terminal and NO_COLOR is not set; else empty strings. */
const Palette *terminal_palette(FILE *stream);

/* `text` as one inert line: control characters and invalid UTF-8 are made visible, and what a CI
 * runner would take for a command is broken up. The caller frees it. */
char *terminal_text(const char *text);
/* Likewise for a column, where a tab becomes a space. */
char *terminal_cell(const char *text);

/* Writes "loopgrade: LABEL: message" to standard error. The message may have several lines, and
 * each is made inert. */
void terminal_message(const char *label, const char *format, ...) G_GNUC_PRINTF(2, 3);
