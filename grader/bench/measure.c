#include "bench/measure.h"

#include "base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MESSAGES "messages.txt"

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "bench: error: %s\n", message);
    exit(2);
}

/* main() holds interrupts so that the scratch folder goes. Commands get them as usual. */
static void heed_interrupt(void) {
    if (interrupt_is_pending()) {
        give_up("interrupted");
    }
}

/* Not g_spawn, whose fork would be timed along with a command that takes milliseconds. */
static pid_t start(Command command) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, MESSAGES, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    pid_t pid = 0;
    int cause = posix_spawnp(&pid, command[0], &files, &attributes, (char **)command, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    if (cause != 0) {
        give_up("%s: %s", command[0], g_strerror(cause));
    }
    return pid;
}

Cost measure(Command command) {
    gint64 began = g_get_monotonic_time();
    int status = 0;
    struct rusage usage;
    wait4(start(command), &status, 0, &usage);
    gint64 elapsed = g_get_monotonic_time() - began;
    heed_interrupt();
    if (status != 0) {
        g_autofree char *messages = NULL;
        g_autofree char *line = g_strjoinv(" ", (char **)command);
        g_file_get_contents(MESSAGES, &messages, NULL, NULL);
        give_up("this failed: %s\n%s", line, messages);
    }
    return (Cost){(double)elapsed / G_TIME_SPAN_SECOND, (double)usage.ru_maxrss * 1024 / 1e6};
}

static int compare_seconds(const void *left, const void *right) {
    double difference = ((const Cost *)left)->seconds - ((const Cost *)right)->seconds;
    return (difference > 0) - (difference < 0);
}

static Cost sum_up(Cost *costs, int count) {
    qsort(costs, (size_t)count, sizeof(Cost), compare_seconds);
    Cost cost = costs[count / 2];
    for (int i = 0; i < count; i++) {
        cost.peak_mb = MAX(cost.peak_mb, costs[i].peak_mb);
    }
    return cost;
}

Timing compare(Command subject, Command baseline, int rounds) {
    g_autofree Cost *subjects = g_new(Cost, (gsize)rounds + 1);
    g_autofree Cost *baselines = g_new(Cost, (gsize)rounds + 1);
    for (int round = 0; round <= rounds; round++) {
        subjects[round] = measure(subject);
        baselines[round] = measure(baseline);
    }
    return (Timing){sum_up(subjects + 1, rounds), sum_up(baselines + 1, rounds)};
}

void write_text(const char *path, const char *text) {
    heed_interrupt();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *file = fopen(path, "w");
    if (!file || fputs(text, file) < 0 || fclose(file) != 0) {
        give_up("%s: %s", path, g_strerror(errno));
    }
}
