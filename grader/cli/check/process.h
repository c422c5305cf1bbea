/* A program that `check` starts and listens to. Hold interrupts while one lives. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Owns its fields. */
typedef struct {
    GString *out;
    GString *err; // only the end of it
    bool ended;
    int wait_status; // once it has ended
    // Private:
    GPid pid;
    GPollFD pipes[2];
} Process;

/* `folder` is the working folder, or NULL. The caller owns the result. */
Process *process_start(const char *folder, const char *const *argv, char *const *environment,
                       GError **error);

/* Collects output until the program ends, or for about `ms`. Fails at an interrupt, and when the
 * output is past all reason. */
bool process_listen(Process *process, int ms, GError **error);

/* Kills it, and whatever it started. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)
