#include "bench/benchmarks.h"

#define TWIN(name) PROJECT_ROOT "/grader/tests/fixtures/twins/" name ".c"
#define CASE(name) PROJECT_ROOT "/grader/tests/fixtures/cases/core/" name ".js"

enum { ROUNDS = 21, SLOW_ROUNDS = 7 };

static Timing against_a_start_of_node(Command subject, int rounds) {
    write_text("empty.js", "");
    return compare(subject, COMMAND("node", "empty.js"), rounds);
}

Timing bench_live_runs(void) {
#define RUNS 2000
    const char *twin = TWIN("timeout-or-immediate");
    const char *script = CASE("timeout-or-immediate");
    Timing result = compare(LOOPGRADE("run", twin, "--runs", G_STRINGIFY(RUNS)),
                            COMMAND("node", script), SLOW_ROUNDS);
    result.subject.seconds /= RUNS;
    return result;
}

Timing bench_large_key(void) {
    const char *twin = TWIN("four-reads-three-timers");
    return against_a_start_of_node(LOOPGRADE("run", twin, "--runs", "0", "--no-cache"),
                                   SLOW_ROUNDS);
}

Timing bench_cached_key(void) {
    const char *twin = TWIN("four-reads-three-timers");
    return against_a_start_of_node(LOOPGRADE("run", twin, "--runs", "0"), ROUNDS);
}

/* One chain of callbacks that goes through the queues in turn: three, or with timers four. */
static void write_chain(const char *path, int callbacks, int queues) {
    g_autofree char *source =
        g_strdup_printf("#include <loopgrade.h>\n"
                        "static int left = %d, queues = %d;\n"
                        "static void step(void *arg) {\n"
                        "    if (--left == 0) console_log(\"done\");\n"
                        "    else if (left %% queues == 0) next_tick(step, arg);\n"
                        "    else if (left %% queues == 1) queue_microtask(step, arg);\n"
                        "    else if (left %% queues == 2) set_immediate(step, arg);\n"
                        "    else set_timeout(step, arg, 1);\n"
                        "}\n"
                        "void exercise(void) { step(NULL); }\n",
                        callbacks, queues);
    write_text(path, source);
}

static Timing against_a_tenth(int callbacks, int queues) {
    write_chain("long.c", callbacks, queues);
    write_chain("short.c", callbacks / 10, queues);
    return compare(LOOPGRADE("run", "long.c", "--runs", "0", "--no-cache"),
                   LOOPGRADE("run", "short.c", "--runs", "0", "--no-cache"), SLOW_ROUNDS);
}

Timing bench_long_run(void) {
    return against_a_tenth(1000000, 3);
}

Timing bench_long_run_with_timers(void) {
    return against_a_tenth(5000, 4);
}

Timing bench_javascript_key(void) {
    const char *script = CASE("every-queue");
    return compare(LOOPGRADE("run", script, "--runs", "0", "--no-cache"), COMMAND("node", script),
                   ROUNDS);
}
