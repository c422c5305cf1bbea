/* What the program has done beside printing its orders, in all runs so far. No run can read it,
 * so it lives outside the run's heap and never goes back. */
#pragma once

#include <glib.h>

/* Standard error. A line may come in pieces. This never makes a choice, so libc may call it. */
void footprint_write_error(const char *bytes, size_t size);
/* The program has loaded or named this path, which is relative to its folder. */
void footprint_note_file(const char *path);
/* A schedule has ended, and with it any unfinished line. */
void footprint_end_line(void);

/* Each is sorted and has no repeats. The caller frees it with g_strfreev. */
char **footprint_error_lines(void);
char **footprint_files(void);
