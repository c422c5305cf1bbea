/* The supervisor of child processes. Each one that loopgrade starts is started, heard and ended
 * here. While one lives, Ctrl-C is held back, so neither it nor anything that it started is left
 * behind. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* What a child is to do. Borrows its fields. */
typedef struct {
    /* Either a program, found on the PATH and executed afresh, */
    const char *const *argv;
    const char *folder;       // its working folder, or NULL for ours
    char *const *environment; // or NULL for ours
    const char *input;        // all of its standard input, as a file in memory; or NULL
    /* or a function, called in a copy of this process. What it writes to `out` is its output. */
    void (*main)(void *data, FILE *out);
    void *data;

    int most_output_mib; // it is killed if it prints more; 0 is no limit
} Launch;

/* Owns its fields. */
typedef struct {
    GString *out;
    GString *err; // of a program. If it is long, its middle is left out
    bool ended;
    // Once it has ended:
    int exit_code;
    int signal; // that killed it, or 0
    bool printed_too_much;
    // Private:
    GPid pid;
    int pipes[2];
    size_t most_output;
} Process;

enum { MOST_PROCESSES = 64, FOREVER = -1 };

/* The caller owns the result. */
Process *process_start(Launch launch, GError **error);

/* Collects the output of up to MOST_PROCESSES until one has ended, or for `ms`. Fails at an
 * interrupt: the caller should then free them, which lets it through. */
bool processes_listen(Process *const *processes, size_t count, int ms, GError **error);

/* How long its main thread has been ready to run, but without a processor. 0 if that is unknown. */
int process_delay_ms(const Process *process);

/* Kills it, and whatever it started. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)
