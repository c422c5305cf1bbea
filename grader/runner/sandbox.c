#include "runner/sandbox.h"

#include "base/interrupt.h"
#include "runner/process.h"
#include "runner/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A worker's first byte. It comes before anything untrusted runs, so no student can make the
 * sandbox seem broken. */
#define CONFINED "+"

enum { PROGRESS_MS = 50, WALL_MINUTES = 30 };

G_DEFINE_QUARK(loopgrade_sandbox_problem, sandbox_problem)

/* In a worker */

static void send_text(const char *text) {
    for (size_t left = strlen(text); left > 0;) {
        ssize_t sent = write(STDOUT_FILENO, text, left);
        if (sent < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        text += MAX(sent, 0);
        left -= (size_t)MAX(sent, 0);
    }
}

void sandbox_enter(Limits limits) {
    GError *error = NULL;
    if (!confine(limits, &error)) {
        fputs(error->message, stderr);
        _exit(EXIT_FAILURE);
    }
    send_text(CONFINED);
}

/* Handlers at exit, such as a leak checker's, would need calls that are forbidden. */
void sandbox_leave(const char *reply) {
    send_text(reply);
    _exit(EXIT_SUCCESS);
}

/* In the parent */

/* A Gradescope autograder starts us through a loader, whose arguments come before our name. */
char **sandbox_own_command(const char *argument) {
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, "/proc/self/exe");
    g_autofree char *typed = NULL;
    gsize size = 0;
    g_file_get_contents("/proc/self/cmdline", &typed, &size, NULL);
    for (gsize at = 0; at < size && strcmp(typed + at, program_invocation_name) != 0;) {
        at += strlen(typed + at) + 1;
        g_strv_builder_add(command, at < size ? typed + at : "");
    }
    g_strv_builder_add(command, argument);
    return g_strv_builder_end(command);
}

typedef struct {
    size_t index;
    gint64 deadline;
} Shift;

/* The shift at each index is that of the process at that index. */
typedef struct {
    const SandboxWork *work;
    char **environment;
    Shift shifts[MOST_PROCESSES];
    Process *processes[MOST_PROCESSES];
    size_t count;
    GError *error;
} Crew;

static void give_up(Crew *crew, const char *cause) {
    if (!crew->error) {
        g_autofree char *valid = g_strstrip(g_utf8_make_valid(cause, -1));
        g_set_error(&crew->error, SANDBOX_PROBLEM, 0,
                    "the sandbox cannot be set up here, so no code was graded: %s. Use a Linux "
                    "that allows seccomp, or leave the code exercises out with --only.",
                    *valid ? valid : "its process ended at once");
    }
}

static void start(Crew *crew, size_t index) {
    g_autofree char *input = crew->work->input(index, crew->work->data);
    if (!input) {
        return;
    }
    Launch launch = {.argv = crew->work->argv,
                     .environment = crew->environment,
                     .input = input,
                     .most_output_mib = MOST_REPLY_MIB};
    g_autoptr(GError) error = NULL;
    Process *process = process_start(launch, &error);
    if (!process) {
        give_up(crew, error->message);
        return;
    }
    crew->shifts[crew->count] =
        (Shift){index, g_get_monotonic_time() + WALL_MINUTES * G_TIME_SPAN_MINUTE};
    crew->processes[crew->count++] = process;
}

static void collect(Crew *crew, size_t index, const Process *process) {
    if (!g_str_has_prefix(process->out->str, CONFINED)) {
        give_up(crew, process->err->str);
        return;
    }
    bool is_whole = process->ended && process->signal == 0 && process->exit_code == 0 &&
                    !process->printed_too_much &&
                    g_utf8_validate_len(process->out->str, process->out->len, NULL);
    crew->work->hear(index, is_whole ? process->out->str + strlen(CONFINED) : NULL,
                     crew->work->data);
}

static void attend(Crew *crew) {
    if (!crew->error && !processes_listen(crew->processes, crew->count, PROGRESS_MS, NULL)) {
        g_set_error_literal(&crew->error, SANDBOX_PROBLEM, 0, "interrupted");
    }
    for (size_t i = crew->count; i-- > 0;) {
        Process *process = crew->processes[i];
        if (crew->error || process->ended || g_get_monotonic_time() > crew->shifts[i].deadline) {
            if (!crew->error) {
                collect(crew, crew->shifts[i].index, process);
            }
            process_free(process);
            crew->shifts[i] = crew->shifts[--crew->count];
            crew->processes[i] = crew->processes[crew->count];
        }
    }
}

/* The program may need this one to start at all. */
static char **bare_environment(void) {
    const char *libraries = g_getenv("LD_LIBRARY_PATH");
    char **nothing = g_new0(char *, 1);
    return libraries ? g_environ_setenv(nothing, "LD_LIBRARY_PATH", libraries, true) : nothing;
}

bool sandbox_run(const SandboxWork *work, GError **error) {
    g_auto(GStrv) environment = bare_environment();
    Crew crew = {.work = work, .environment = environment};
    size_t at_once = MIN(g_get_num_processors(), MOST_PROCESSES);
    size_t next = 0;
    Progress progress = progress_begin(work->label, work->count);
    interrupts_hold(); // until the progress bar is gone too
    do {
        for (; !crew.error && next < work->count && crew.count < at_once; next++) {
            start(&crew, next);
        }
        if (crew.count > 0) {
            attend(&crew);
        }
        progress_show(&progress, next - crew.count);
    } while (crew.count > 0 || (!crew.error && next < work->count));
    progress_end(&progress);
    interrupts_release();
    if (crew.error) {
        g_propagate_error(error, crew.error);
    }
    return !crew.error;
}
