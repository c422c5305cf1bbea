#include "runner/process.h"

#include "base/interrupt.h"
#include "base/problem.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUT, ERR, PIPES };
enum { CLOSED = -1, ERROR_END_BYTES = 8192, NS_PER_MS = 1000000 };

/* A child leads a process group, and its own children stay in that: one signal then ends all. */
static bool we_are_a_child;

/* Starting */

static void become_child(void *parent) {
    if (!we_are_a_child) {
        setpgid(0, 0);
    }
    we_are_a_child = true;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(parent)) {
        _exit(EXIT_FAILURE);
    }
    interrupts_reset();
}

static int open_input(const char *text, GError **error) {
    int file = memfd_create("input", MFD_CLOEXEC);
    size_t size = strlen(text);
    if (file < 0 || pwrite(file, text, size, 0) != (ssize_t)size) {
        problem(error, "no input can be made for a process: %s", g_strerror(errno));
        close(file);
        return CLOSED;
    }
    return file;
}

static bool execute(Process *process, const Launch *launch, GError **error) {
    int input = launch->input ? open_input(launch->input, error) : CLOSED;
    bool started = (!launch->input || input != CLOSED) &&
                   g_spawn_async_with_pipes_and_fds(
                       launch->folder, launch->argv, (const char *const *)launch->environment,
                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, become_child,
                       GINT_TO_POINTER(getpid()), input, CLOSED, CLOSED, NULL, NULL, 0,
                       &process->pid, NULL, &process->pipes[OUT], &process->pipes[ERR], error);
    if (input != CLOSED) {
        close(input);
    }
    return started;
}

static G_GNUC_NORETURN void call_main(const Launch *launch, int pipe) {
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    stderr = fdopen(nothing, "w"); // the descriptor stays, for a sanitizer's report
    FILE *out = fdopen(pipe, "w");
    launch->main(launch->data, out);
    _exit(fflush(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool copy_ourselves(Process *process, const Launch *launch, GError **error) {
    pid_t parent = getpid();
    int ends[2] = {CLOSED, CLOSED};
    fflush(NULL);
    process->pid = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (process->pid == 0) {
        become_child(GINT_TO_POINTER(parent));
        call_main(launch, ends[1]);
    }
    int failure = errno;
    close(ends[1]);
    if (process->pid < 0) {
        close(ends[0]);
        return problem(error, "no process can be started: %s", g_strerror(failure));
    }
    process->pipes[OUT] = ends[0];
    return true;
}

Process *process_start(Launch launch, GError **error) {
    Process process = {.pipes = {CLOSED, CLOSED},
                       .most_output = launch.most_output_mib ? (size_t)launch.most_output_mib << 20
                                                             : G_MAXSIZE};
    signal(SIGCHLD, SIG_DFL); // if it were ignored, there would be no status to wait for
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    interrupts_hold();
    if (!(launch.argv ? execute : copy_ourselves)(&process, &launch, error)) {
        interrupts_release();
        return NULL;
    }
    process.out = g_string_new(NULL);
    process.err = g_string_new(NULL);
    return g_memdup2(&process, sizeof process);
}

/* Ending */

/* The second signal is for one that does not lead a group, or not yet. */
static void kill_with_group(const Process *process) {
    kill(-process->pid, SIGKILL);
    kill(process->pid, SIGKILL);
}

/* It is not reaped yet, or its number could become another's. */
static bool has_exited(Process *process) {
    siginfo_t info = {0};
    waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT);
    *(info.si_code == CLD_EXITED ? &process->exit_code : &process->signal) = info.si_status;
    return info.si_pid != 0;
}

static void close_pipe(int *pipe) {
    if (*pipe != CLOSED) {
        close(*pipe);
        *pipe = CLOSED;
    }
}

void process_free(Process *process) {
    kill_with_group(process);
    waitpid(process->pid, NULL, 0);
    while (waitpid(-process->pid, NULL, 0) > 0) { // what it had started is ours now
    }
    close_pipe(&process->pipes[OUT]);
    close_pipe(&process->pipes[ERR]);
    g_string_free(process->out, TRUE);
    g_string_free(process->err, TRUE);
    g_free(process);
    interrupts_release();
}

/* Listening */

static void read_pipe(int *pipe, GString *text) {
    char buffer[1 << 16];
    ssize_t size = read(*pipe, buffer, sizeof buffer);
    g_string_append_len(text, buffer, MAX(size, 0));
    if (size == 0 || (size < 0 && errno != EINTR)) {
        close_pipe(pipe);
    }
}

static void hear(Process *process, const struct pollfd polled[PIPES]) {
    if (polled[OUT].revents) {
        read_pipe(&process->pipes[OUT], process->out);
    }
    if (polled[ERR].revents) {
        read_pipe(&process->pipes[ERR], process->err);
    }
    gssize middle = (gssize)process->err->len - 2 * (gssize)ERROR_END_BYTES;
    if (middle > 0) {
        g_string_erase(process->err, ERROR_END_BYTES, middle);
    }
    if (process->out->len > process->most_output) {
        process->printed_too_much = true;
        kill_with_group(process);
        close_pipe(&process->pipes[OUT]);
    }
}

/* How long to wait for its pipes. One that has closed them is about to exit. */
static long patience_ns(const Process *process, bool exited) {
    bool closed = process->pipes[OUT] == CLOSED && process->pipes[ERR] == CLOSED;
    return exited ? 0 : closed ? NS_PER_MS / 10 : 20L * NS_PER_MS;
}

/* Whether one has ended: it had exited before the pipes were found empty. */
static bool listen_briefly(Process *const *processes, size_t count) {
    struct pollfd polled[MOST_PROCESSES][PIPES];
    bool exited[MOST_PROCESSES];
    struct timespec timeout = {.tv_nsec = LONG_MAX};
    for (size_t i = 0; i < count; i++) {
        exited[i] = has_exited(processes[i]);
        timeout.tv_nsec = MIN(timeout.tv_nsec, patience_ns(processes[i], exited[i]));
        for (int pipe = 0; pipe < PIPES; pipe++) {
            polled[i][pipe] = (struct pollfd){.fd = processes[i]->pipes[pipe], .events = POLLIN};
        }
    }
    if (ppoll(&polled[0][0], count * PIPES, &timeout, NULL) < 0) {
        return false;
    }
    bool any_ended = false;
    for (size_t i = 0; i < count; i++) {
        hear(processes[i], polled[i]);
        processes[i]->ended = exited[i] && !polled[i][OUT].revents && !polled[i][ERR].revents;
        any_ended |= processes[i]->ended;
    }
    return any_ended;
}

bool processes_listen(Process *const *processes, size_t count, int ms, GError **error) {
    g_assert(count > 0 && count <= MOST_PROCESSES);
    gint64 deadline = g_get_monotonic_time() + ms * G_TIME_SPAN_MILLISECOND;
    while (!interrupt_is_pending()) {
        if (listen_briefly(processes, count) ||
            (ms != FOREVER && g_get_monotonic_time() >= deadline)) {
            return true;
        }
    }
    return problem(error, "interrupted");
}

int process_delay_ms(const Process *process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", process->pid);
    g_autofree char *numbers = NULL; // the time run, the time delayed, and a count
    const char *second =
        g_file_get_contents(path, &numbers, NULL, NULL) ? strchr(numbers, ' ') : NULL;
    return second ? (int)(g_ascii_strtoll(second, NULL, 10) / NS_PER_MS) : 0;
}
