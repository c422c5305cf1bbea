/* Timing whole commands. The working folder is a scratch one. A failure ends the program. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef const char *const *Command;
#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})
#define LOOPGRADE(...) COMMAND(LOOPGRADE_PROGRAM, __VA_ARGS__)

typedef struct {
    double seconds;
    double peak_mb; // the resident memory of the largest process
} Cost;

typedef struct {
    Cost subject, baseline;
} Timing;

/* Runs `command`, which must succeed, with its output thrown away. */
Cost measure(Command command);

/* Takes turns between the two, after a round to warm up. The times are medians, and the peaks the
 * highest seen. */
Timing compare(Command subject, Command baseline, int rounds);

/* Makes the folders above `path` too. */
void write_text(const char *path, const char *text);

G_NORETURN void give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);
