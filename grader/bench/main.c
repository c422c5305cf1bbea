/* Measures each speed target beside its baseline, and prints the table of docs/benchmarks.md. */
#include "base/files.h"
#include "base/interrupt.h"
#include "bench/benchmarks.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    const char *name;
    Timing (*run)(void);
    const char *subject, *baseline;
    double most_ratio; // 0 if there is no target
    int most_mb;       // likewise
} Benchmark;

/* "About 10 times as long", for 10 times the work. */
#define LINEAR 11

static const Benchmark BENCHMARKS[] = {
    {"live", bench_live_runs, "A live run of timeout against immediate", "its twin on Node", 0.01,
     0},
    {"search", bench_large_key, "A key of 840 orders, uncached", "a start of Node", 1, 200},
    {"search-js", bench_large_javascript_key, "The same in JavaScript", "a start of Node", 1, 200},
    {"cache", bench_cached_key, "The key in C, cached", "a start of Node", 0.2, 0},
    {"callbacks", bench_long_run, "The key of 1,000,000 callbacks", "100,000", LINEAR, 0},
    {"timers", bench_long_run_with_timers, "The key of 5,000 callbacks, a quarter of them timers",
     "500", LINEAR, 0},
    {"javascript", bench_javascript_key, "The key of `every-queue.js`, uncached",
     "a run of it on Node", 1, 0},
    {"joined", bench_joined_reads, "The key of `Promise.all` of ten reads", "a start of Node", 30,
     0},
    {"counted", bench_counted_calls, "The key of twelve calls that count themselves",
     "a start of Node", 30, 0},
    {"intervals", bench_silent_intervals, "The key of two silent intervals and a timeout",
     "a start of Node", 30, 0},
    {"throws", bench_endless_throws, "The key of an interval that throws for ever",
     "a start of Node", 30, 0},
    {"calls", bench_endless_calls, "The key of an interval that calls `unlink` for ever",
     "a start of Node", 30, 0},
    {"cold", bench_cold_grade, "`grade` of seven racing reads, uncached", "`run` of them", 3, 0},
    {"vary", bench_vary, "300 variants of 8 lines, generated and keyed", "each once on Node", 1, 0},
    {"hashes", bench_five_hashes, "The key of five equal hashes, uncached", "a start of Node", 3,
     0},
    {"http", bench_http_key, "The key of one HTTP request, uncached", "a start of Node", 3, 0},
    {"workers", bench_two_workers, "The key of two racing workers, uncached", "a start of Node", 3,
     0},
    {"course", bench_course_keys, "The course's keys and wrong-rule runs, uncached",
     "each exercise once on Node", 5, 0},
    {"class", bench_class, "10,000 students, 40 files each", "`find -exec cat {} +`", 3, 200},
    {"growth", bench_class_growth, "The same class", "1,000 students", LINEAR, 0},
    {"sheets", bench_class_in_one_file_each, "10,000 students, one `answers.txt` each",
     "`find -exec cat {} +`", 0, 200},
    {"variants", bench_variants, "3,000 students, 20 exercises of 300 variants each",
     "the same without variants", 3, 0},
    {"code", bench_code_class, "300 programs on every schedule of 4 scenarios",
     "each scenario once on Node", 1, 0},
    {"map-limit", bench_map_limit, "A verdict on `mapLimit`, 8 tasks and 3 at a time",
     "a start of Node", 30, 0},
};

static char *scratch;

static void leave_scratch(void) {
    remove_tree(scratch);
}

static void enter_scratch(void) {
    interrupts_hold();
    GError *error = NULL;
    if (!(scratch = g_dir_make_tmp("loopgrade-bench-XXXXXX", &error))) {
        give_up("%s", error->message);
    }
    scratch = g_canonicalize_filename(scratch, NULL);
    atexit(leave_scratch);
    if (chdir(scratch) != 0) {
        give_up("cannot enter %s", scratch);
    }
    g_setenv("XDG_CACHE_HOME", scratch, TRUE);
    // Either would slow Node's start, and so flatter every ratio.
    g_unsetenv("NODE_EXTRA_CA_CERTS");
    g_unsetenv("NODE_OPTIONS");
}

/* The first line that a shell command prints. */
static char *ask(const char *question) {
    char *answer = NULL;
    if (!g_spawn_sync(NULL, (char **)COMMAND("/bin/sh", "-c", question), NULL, 0, NULL, NULL,
                      &answer, NULL, NULL, NULL)) {
        give_up("cannot run %s", question);
    }
    answer[strcspn(answer, "\n")] = '\0';
    return answer;
}

static void print_heading(void) {
    g_autofree char *processor = ask("LC_ALL=C lscpu | sed -n 's/^Model name: *//p'");
    g_autofree char *system = ask(". /etc/os-release && echo \"$PRETTY_NAME\"");
    g_autofree char *node = ask("node --version");
    g_autofree char *cores = ask("nproc");
    printf("loopgrade " LOOPGRADE_VERSION " on %s cores of %s, %s, beside Node %s.\n\n", cores,
           processor, system, node);
    puts("| name | measured | time | baseline | its time | ratio | peak memory | target | met |\n"
         "|---|---|--:|---|--:|--:|--:|---|---|");
}

static void print_time(const char *label, double seconds) {
    printf(seconds < 0.9995 ? " %s | %.3g ms |" : " %s | %.3g s |", label,
           seconds < 0.9995 ? seconds * 1000 : seconds);
}

/* Returns whether the target is met. */
static bool print_row(const Benchmark *benchmark, Timing timing) {
    double ratio = timing.subject.seconds / timing.baseline.seconds;
    printf("| `%s` |", benchmark->name);
    print_time(benchmark->subject, timing.subject.seconds);
    print_time(benchmark->baseline, timing.baseline.seconds);
    printf(" %.3g | %.0f MB | ", ratio, timing.subject.peak_mb);
    bool met = true;
    if (benchmark->most_ratio > 0) {
        printf("ratio ≤ %g%s", benchmark->most_ratio, benchmark->most_mb > 0 ? ", " : "");
        met = ratio <= benchmark->most_ratio;
    }
    if (benchmark->most_mb > 0) {
        printf("< %d MB", benchmark->most_mb);
        met = met && timing.subject.peak_mb < benchmark->most_mb;
    }
    printf(" | %s |\n", met ? "yes" : "**no**");
    return met;
}

static const Benchmark *find_benchmark(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(BENCHMARKS); i++) {
        if (g_str_equal(BENCHMARKS[i].name, name)) {
            return &BENCHMARKS[i];
        }
    }
    give_up("there is no benchmark \"%s\". --list names them.", name);
}

int main(int argc, char **argv) {
    if (argc == 2 && g_str_equal(argv[1], "--list")) {
        for (size_t i = 0; i < G_N_ELEMENTS(BENCHMARKS); i++) {
            printf("%-12s%s, beside %s\n", BENCHMARKS[i].name, BENCHMARKS[i].subject,
                   BENCHMARKS[i].baseline);
        }
        return EXIT_SUCCESS;
    }
    size_t count = argc > 1 ? (size_t)argc - 1 : G_N_ELEMENTS(BENCHMARKS);
    g_autofree const Benchmark **chosen = g_new(const Benchmark *, count);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = argc > 1 ? find_benchmark(argv[i + 1]) : &BENCHMARKS[i];
    }

    setvbuf(stdout, NULL, _IOLBF, 0);
    enter_scratch();
    print_heading();
    bool all_met = true;
    for (size_t i = 0; i < count; i++) {
        all_met &= print_row(chosen[i], chosen[i]->run());
    }
    return all_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
