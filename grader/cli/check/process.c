#include "cli/check/process.h"

#include "base/interrupt.h"
#include "base/problem.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUT, ERR, PIPES };
enum { MAX_OUTPUT_MIB = 64, ERROR_TAIL = 4096, INTERRUPT_CHECK_MS = 20 };

static void prepare_child(void *data G_GNUC_UNUSED) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    interrupts_reset();
}

Process *process_start(const char *folder, const char *const *argv, char *const *environment,
                       GError **error) {
    Process process = {.pipes = {{.events = G_IO_IN}, {.events = G_IO_IN}}};
    if (!g_spawn_async_with_pipes(folder, (char **)argv, (char **)environment,
                                  G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL, &process.pid,
                                  NULL, &process.pipes[OUT].fd, &process.pipes[ERR].fd, error)) {
        return NULL;
    }
    process.out = g_string_new(NULL);
    process.err = g_string_new(NULL);
    return g_memdup2(&process, sizeof process);
}

static void read_pipe(GPollFD *pipe, GString *text) {
    if (pipe->revents == 0) {
        return;
    }
    char buffer[1 << 16];
    ssize_t length = read(pipe->fd, buffer, sizeof buffer);
    if (length > 0) {
        g_string_append_len(text, buffer, length);
    } else {
        close(pipe->fd);
        pipe->fd = -1;
    }
}

/* The group goes first: once its leader is reaped, its number may be another's. */
static void end(Process *process) {
    kill(-process->pid, SIGKILL);
    waitpid(process->pid, &process->wait_status, 0);
    process->ended = true;
}

static bool has_exited(const Process *process) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

bool process_listen(Process *process, int ms, GError **error) {
    gint64 deadline = g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
    while (!process->ended && g_get_monotonic_time() < deadline) {
        if (interrupt_is_pending()) {
            return problem(error, "interrupted");
        }
        if (process->out->len > MAX_OUTPUT_MIB << 20) {
            return problem(error, "it printed more than the limit of %d MiB.", MAX_OUTPUT_MIB);
        }
        bool exited = has_exited(process); // so all that it wrote is in the pipes
        bool closed = process->pipes[OUT].fd < 0 && process->pipes[ERR].fd < 0;
        if (g_poll(process->pipes, PIPES, exited ? 0 : closed ? 1 : INTERRUPT_CHECK_MS) > 0) {
            read_pipe(&process->pipes[OUT], process->out);
            read_pipe(&process->pipes[ERR], process->err);
            g_string_erase(process->err, 0, MAX(0, (gssize)process->err->len - ERROR_TAIL));
        } else if (exited) {
            end(process);
        }
    }
    return true;
}

void process_free(Process *process) {
    if (!process->ended) {
        end(process);
    }
    for (int i = 0; i < PIPES; i++) {
        if (process->pipes[i].fd >= 0) {
            close(process->pipes[i].fd);
        }
    }
    g_string_free(process->out, TRUE);
    g_string_free(process->err, TRUE);
    g_free(process);
}
