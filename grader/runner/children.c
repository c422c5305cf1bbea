#include "runner/children.h"

#include "base/files.h"
#include "base/interrupt.h"
#include "base/problem.h"
#include "machine/heap.h"
#include "machine/watchdog.h"
#include "runner/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CPU_MINUTES = 10, STACK_MIB = 64, MAX_AT_ONCE = 64, POLL_MS = 50 };
enum { RESULT_MARK = '=', PROBLEM_MARK = '!' }; // the first byte that a child sends

typedef struct {
    Child *child;
    pid_t pid;
    int pipe;
    char *scratch;
    GString *received;
} Running;

/* In the child */

static void set_limit(unsigned resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = MIN(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

static void confine(pid_t parent) {
    setpgid(0, 0); // so that a compiler can be killed with it
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    interrupts_reset();
    set_limit(RLIMIT_CPU, CPU_MINUTES * 60);
    set_limit(RLIMIT_STACK, (rlim_t)STACK_MIB << 20);
    set_limit(RLIMIT_FSIZE, (rlim_t)HEAP_LIMIT_MIB << 20);
    set_limit(RLIMIT_CORE, 0);

    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(nothing, STDOUT_FILENO);
    stderr = fdopen(nothing, "w"); // the descriptor stays, for a sanitizer's report
    watchdog_start();
}

static G_GNUC_NORETURN void be_child(const Running *running, int pipe) {
    GError *error = NULL;
    cJSON *result = running->child->work(running->child->data, running->scratch, &error);
    watchdog_reset();
    FILE *parent = fdopen(pipe, "w");
    fputc(result ? RESULT_MARK : PROBLEM_MARK, parent);
    fputs(result ? cJSON_PrintUnformatted(result) : error->message, parent);
    _exit(fflush(parent) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* In the parent */

static char *make_scratch(GError **error) {
    g_autofree char *made = g_build_filename(g_get_tmp_dir(), "loopgrade-XXXXXX", NULL);
    if (!g_mkdtemp(made)) {
        problem(error, "no scratch folder can be made in %s: %s. Set TMPDIR to another folder",
                g_get_tmp_dir(), g_strerror(errno));
        return NULL;
    }
    return g_canonicalize_filename(made, NULL);
}

static bool start(Running *running, Child *child) {
    *running = (Running){.child = child, .scratch = make_scratch(&child->error), .pid = -1};
    if (!running->scratch) {
        return false;
    }
    pid_t parent = getpid();
    int ends[2] = {-1, -1};
    fflush(NULL);
    if (pipe2(ends, O_CLOEXEC) == 0 && (running->pid = fork()) == 0) {
        confine(parent);
        be_child(running, ends[1]);
    }
    int failure = errno;
    close(ends[1]);
    if (running->pid < 0) {
        close(ends[0]);
        remove_tree(running->scratch);
        g_free(running->scratch);
        problem(&child->error, "no process can be started: %s", g_strerror(failure));
        return false;
    }
    setpgid(running->pid, 0);
    running->pipe = ends[0];
    running->received = g_string_new(NULL);
    return true;
}

static void explain_death(int status, GError **error) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGXCPU) {
        problem(error,
                "it is still running after %d minutes. Let fewer things race, or make it do "
                "less",
                CPU_MINUTES);
    } else if (signal == SIGALRM) {
        problem(error, "compiling it takes too long. Make it smaller");
    } else if (signal) {
        problem(error, "it dies of signal %d (%s). Look for a bad pointer, or free some memory",
                signal, g_strsignal(signal));
    } else {
        problem(error, "its process ended early, with status %d. End an exercise with process_exit",
                WEXITSTATUS(status));
    }
}

static void finish(Running *running) {
    int status = 0;
    kill(-running->pid, SIGKILL);
    waitpid(running->pid, &status, 0);
    while (waitpid(-running->pid, NULL, 0) > 0) { // what it had started is ours now
    }
    close(running->pipe);
    remove_tree(running->scratch);

    GString *received = running->received;
    if (status == 0 && received->str[0] == RESULT_MARK) {
        running->child->result = g_strdup(received->str + 1);
    } else if (status == 0 && received->str[0] == PROBLEM_MARK) {
        g_string_replace(received, running->scratch, "…", 0);
        g_autofree char *message = g_utf8_make_valid(received->str + 1, -1);
        problem(&running->child->error, "%s", message);
    } else {
        explain_death(status, &running->child->error);
    }
    g_string_free(received, TRUE);
    g_free(running->scratch);
}

/* Returns false at the end of the pipe. */
static bool receive(Running *running) {
    char buffer[65536];
    ssize_t size = read(running->pipe, buffer, sizeof buffer);
    g_string_append_len(running->received, buffer, MAX(size, 0));
    return size > 0 || (size < 0 && errno == EINTR);
}

/* Waits a moment, and returns how many still run. */
static size_t attend(Running *running, size_t count) {
    struct pollfd pipes[MAX_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        pipes[i] = (struct pollfd){.fd = running[i].pipe, .events = POLLIN};
    }
    poll(pipes, count, POLL_MS);
    for (size_t i = count; i-- > 0;) {
        if (interrupt_is_pending() || (pipes[i].revents && !receive(&running[i]))) {
            finish(&running[i]);
            running[i] = running[--count];
        }
    }
    return count;
}

void children_run(Child *children, size_t count, const char *label) {
    Running running[MAX_AT_ONCE];
    size_t at_once = MIN(g_get_num_processors(), MAX_AT_ONCE);
    size_t active = 0;
    size_t next = 0;
    Progress progress = progress_begin(label, count);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, there would be no status to wait for
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    interrupts_hold();
    while (next < count || active > 0) {
        for (; next < count && active < at_once; next++) {
            if (interrupt_is_pending()) {
                problem(&children[next].error, "interrupted");
            } else {
                active += start(&running[active], &children[next]);
            }
        }
        active = active > 0 ? attend(running, active) : 0;
        progress_show(&progress, next - active);
    }
    progress_end(&progress);
    interrupts_release();
}
