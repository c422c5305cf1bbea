#include "runner/children.h"

#include "base/interrupt.h"
#include "base/problem.h"
#include "machine/heap.h"
#include "machine/watchdog.h"
#include "runner/process.h"
#include "runner/progress.h"
#include "runner/scratch.h"

#include <sys/resource.h>

enum { CPU_MINUTES = 10, STACK_MIB = 64, PROGRESS_MS = 50 };
enum { RESULT_MARK = '=', PROBLEM_MARK = '!' }; // the first byte that a child sends

typedef struct {
    Child *child;
    Scratch *scratch;
} Job;

/* Those that run now: the job at each index is done by the process at that index. */
typedef struct {
    Job jobs[MOST_PROCESSES];
    Process *processes[MOST_PROCESSES];
    size_t count;
} Running;

/* In the child */

static void set_limit(unsigned resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = MIN(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

static void do_job(void *data, FILE *parent) {
    const Job *job = data;
    set_limit(RLIMIT_CPU, CPU_MINUTES * 60);
    set_limit(RLIMIT_STACK, (rlim_t)STACK_MIB << 20);
    set_limit(RLIMIT_FSIZE, (rlim_t)HEAP_LIMIT_MIB << 20);
    set_limit(RLIMIT_CORE, 0);
    watchdog_start();

    GError *error = NULL;
    cJSON *result = job->child->work(job->child->data, job->scratch, &error);
    watchdog_reset();
    fputc(result ? RESULT_MARK : PROBLEM_MARK, parent);
    fputs(result ? cJSON_PrintUnformatted(result) : error->message, parent);
}

/* In the parent */

static void start(Running *running, Child *child) {
    g_autoptr(Scratch) scratch = scratch_new(&child->error);
    Job job = {child, scratch};
    Process *process =
        scratch ? process_start((Launch){.main = do_job, .data = &job}, &child->error) : NULL;
    if (process) {
        running->jobs[running->count] = (Job){child, g_steal_pointer(&scratch)};
        running->processes[running->count++] = process;
    }
}

static void explain_death(const Process *process, GError **error) {
    if (!process->ended) {
        problem(error, "interrupted");
    } else if (process->signal == SIGXCPU) {
        problem(error,
                "it is still running after %d minutes. Let fewer things race, or make it do "
                "less",
                CPU_MINUTES);
    } else if (process->signal == SIGALRM) {
        problem(error, "compiling it takes too long. Make it smaller");
    } else if (process->signal) {
        problem(error, "it dies of signal %d (%s). Look for a bad pointer, or free some memory",
                process->signal, g_strsignal(process->signal));
    } else {
        problem(error, "its process ended early, with status %d. End an exercise with process_exit",
                process->exit_code);
    }
}

static void collect(Job job, Process *process) {
    bool is_whole = process->ended && process->signal == 0 && process->exit_code == 0;
    GString *received = process->out;
    if (is_whole && received->str[0] == RESULT_MARK) {
        job.child->result = g_strdup(received->str + 1);
    } else if (is_whole && received->str[0] == PROBLEM_MARK) {
        g_string_replace(received, job.scratch, "…", 0);
        g_autofree char *message = g_utf8_make_valid(received->str + 1, -1);
        problem(&job.child->error, "%s", message);
    } else {
        explain_death(process, &job.child->error);
    }
}

static void attend(Running *running) {
    bool interrupted = !processes_listen(running->processes, running->count, PROGRESS_MS, NULL);
    for (size_t i = running->count; i-- > 0;) {
        if (interrupted || running->processes[i]->ended) {
            collect(running->jobs[i], running->processes[i]);
            process_free(running->processes[i]);
            scratch_free(running->jobs[i].scratch);
            running->jobs[i] = running->jobs[--running->count];
            running->processes[i] = running->processes[running->count];
        }
    }
}

void children_run(Child *children, size_t count, const char *label) {
    Running running = {0};
    size_t at_once = MIN(g_get_num_processors(), MOST_PROCESSES);
    size_t next = 0;
    Progress progress = progress_begin(label, count);
    interrupts_hold(); // until the progress bar is gone too
    while (next < count || running.count > 0) {
        for (; next < count && running.count < at_once; next++) {
            if (interrupt_is_pending()) {
                problem(&children[next].error, "interrupted");
            } else {
                start(&running, &children[next]);
            }
        }
        if (running.count > 0) {
            attend(&running);
        }
        progress_show(&progress, next - running.count);
    }
    progress_end(&progress);
    interrupts_release();
}
