/* Running what is not trusted. Each piece of work gets a worker of its own: a program that is
 * executed afresh, with no environment and nothing open but its input and its output. It confines
 * itself, says so, and only then begins. */
#pragma once

#include "runner/confine.h"

/* A problem of this domain means that nothing was run, and is nobody's mark. */
#define SANDBOX_PROBLEM (sandbox_problem_quark())
GQuark sandbox_problem_quark(void);

enum { MOST_REPLY_MIB = 16 };

/* Borrows its fields. */
typedef struct {
    const char *const *argv; // of a worker
    size_t count;
    const char *label; // for the progress bar; may be NULL

    /* The standard input of a worker, which the sandbox frees; NULL if none is needed. */
    char *(*input)(size_t index, void *data);
    /* What that worker wrote, as valid UTF-8 and otherwise untrusted. NULL if it wrote anything
     * else or too much, or did not exit with status 0. */
    void (*hear)(size_t index, const char *reply, void *data);
    void *data;
} SandboxWork;

/* One worker to a core at a time. Fails if one cannot be confined, and at an interrupt. */
bool sandbox_run(const SandboxWork *work, GError **error);

/* The command line that starts this program anew with one argument. For g_strfreev. */
char **sandbox_own_command(const char *argument);

/* For a worker: confines it, and says so. If that fails, the process ends. */
void sandbox_enter(Limits limits);

/* For a worker: sends its reply, and ends it. */
G_GNUC_NORETURN void sandbox_leave(const char *reply);
