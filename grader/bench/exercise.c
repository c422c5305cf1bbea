#include "bench/benchmarks.h"

#define TWIN(name) PROJECT_ROOT "/grader/tests/fixtures/twins/" name ".c"
#define CASE(name) PROJECT_ROOT "/grader/tests/fixtures/cases/core/" name ".js"

enum { ROUNDS = 21, SLOW_ROUNDS = 7, FEW_ROUNDS = 3 };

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

Timing bench_large_javascript_key(void) {
    const char *script = CASE("four-reads-three-timers");
    return against_a_start_of_node(LOOPGRADE("run", script, "--runs", "0", "--no-cache"),
                                   SLOW_ROUNDS);
}

/* The key of a program that has a great many schedules, and one order. */
static Timing key_of(const char *source) {
    write_text("many.js", source);
    return against_a_start_of_node(LOOPGRADE("run", "many.js", "--runs", "0", "--no-cache"),
                                   SLOW_ROUNDS);
}

Timing bench_joined_reads(void) {
    return key_of("const fs = require('fs/promises');\n"
                  "const reads = Array.from({ length: 10 }, () => fs.readFile(__filename));\n"
                  "Promise.all(reads).then(files => console.log(files.length));\n");
}

Timing bench_counted_calls(void) {
    return key_of("let done = 0;\n"
                  "for (let i = 0; i < 12; i++)\n"
                  "  require('fs').access('.', () => ++done === 12 && console.log(done));\n");
}

Timing bench_silent_intervals(void) {
    return key_of("for (const ms of [1, 10]) setInterval(() => {}, ms).unref();\n"
                  "setTimeout(console.log, 200, 'over');\n");
}

Timing bench_endless_throws(void) {
    return key_of("process.on('uncaughtException', () => {});\n"
                  "setInterval(() => { throw new Error(); }, 1000);\n"
                  "setTimeout(console.log, 2000, 'still here');\n");
}

Timing bench_endless_calls(void) {
    return key_of("setInterval(() => require('fs').unlink('missing', () => {}), 1000);\n");
}

Timing bench_cold_grade(void) {
    write_text(
        "race/exercises/reads/exercise.js",
        "for (let i = 1; i <= 7; i++) require('fs').readFile(__filename, () => console.log(i));\n");
    write_text("race/solutions/sample/reads.txt", "1\n2\n3\n4\n5\n6\n7\n");
    return compare(LOOPGRADE("grade", "race", "--no-cache"),
                   LOOPGRADE("run", "race/exercises/reads", "--no-cache"), SLOW_ROUNDS);
}

/* Each round starts afresh, and the last leaves its variants for Node. */
Timing bench_vary(void) {
    write_text("eight/exercise.js", "setTimeout(() => {\n"
                                    "  console.log('timeout');\n"
                                    "  setImmediate(() => console.log('immediate'));\n"
                                    "  process.nextTick(() => console.log('late tick'));\n"
                                    "}, 0);\n"
                                    "Promise.resolve().then(() => {\n"
                                    "  console.log('promise');\n"
                                    "  process.nextTick(() => console.log('inner tick'));\n"
                                    "});\n"
                                    "queueMicrotask(() => console.log('microtask'));\n"
                                    "process.nextTick(() => console.log('tick'));\n"
                                    "console.log('script');\n");
    return compare(
        COMMAND("sh", "-c", "rm -rf eight/variants && \"$0\" vary eight --count 300 --no-cache",
                LOOPGRADE_PROGRAM),
        COMMAND("sh", "-ec", "for it in eight/variants/*/exercise.js; do node \"$it\"; done"),
        FEW_ROUNDS);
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

Timing bench_five_hashes(void) {
    write_text("hashes.js",
               "const crypto = require('crypto');\n"
               "for (let n = 1; n <= 5; n++)\n"
               "  crypto.pbkdf2('a', 'b', 1e5, 32, 'sha256', () => console.log(n));\n");
    return against_a_start_of_node(LOOPGRADE("run", "hashes.js", "--runs", "0", "--no-cache"),
                                   SLOW_ROUNDS);
}

Timing bench_javascript_key(void) {
    const char *script = CASE("every-queue");
    return compare(LOOPGRADE("run", script, "--runs", "0", "--no-cache"), COMMAND("node", script),
                   ROUNDS);
}

Timing bench_http_key(void) {
    const char *script = PROJECT_ROOT "/exercises/74-one-request/exercise.js";
    return against_a_start_of_node(LOOPGRADE("run", script, "--runs", "0", "--no-cache"), ROUNDS);
}

Timing bench_two_workers(void) {
    const char *script = PROJECT_ROOT "/exercises/79-two-workers/exercise.js";
    return against_a_start_of_node(LOOPGRADE("run", script, "--runs", "0", "--no-cache"), ROUNDS);
}
