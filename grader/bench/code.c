#include "bench/benchmarks.h"

#define EXERCISE "90-load-all"
#define SOLUTIONS PROJECT_ROOT "/grader/tests/fixtures/code/"

enum { STUDENTS = 300 };

static const char EACH_SCENARIO_ON_NODE[] =
    "cd node-copy && for file in ../coders/*/*.js; do"
    "  cp \"$file\" exercise.js;"
    "  for scenario in tests/*.js tests/hidden/*.js; do node \"$scenario\" || :; done;"
    "done";

/* Each text is different, so that none is graded for another. */
static void write_coders(void) {
    static const char *const AUTHORS[] = {"right-1", "wrong-1", "right-2", "wrong-2",
                                          "right-3", "wrong-3", "wrong-4"};
    for (size_t i = 0; i < STUDENTS; i++) {
        g_autofree char *model =
            g_strconcat(SOLUTIONS, AUTHORS[i % G_N_ELEMENTS(AUTHORS)], "/" EXERCISE ".js", NULL);
        g_autofree char *code = NULL;
        if (!g_file_get_contents(model, &code, NULL, NULL)) {
            give_up("cannot read %s", model);
        }
        g_autofree char *path = g_strdup_printf("coders/sample-%03zu/" EXERCISE ".js", i);
        g_autofree char *own = g_strdup_printf("%sexports.author = %zu;\n", code, i);
        write_text(path, own);
    }
}

Timing bench_code_class(void) {
    const char *exercise = PROJECT_ROOT "/exercises/" EXERCISE;
    write_coders();
    measure(COMMAND("cp", "-R", exercise, "node-copy"));
    return compare(LOOPGRADE("grade", PROJECT_ROOT, "--only", EXERCISE, "--solutions", "coders",
                             "--out", "code-reports", "--no-cache"),
                   COMMAND("sh", "-c", EACH_SCENARIO_ON_NODE), 1);
}

Timing bench_map_limit(void) {
    const char *solution = SOLUTIONS "right-1/91-map-limit.js";
    write_text("empty.js", "");
    return compare(LOOPGRADE("grade", PROJECT_ROOT, "--only", "91-map-limit", "--submission",
                             solution, "--out", "limit-reports", "--min-score", "100",
                             "--no-cache"),
                   COMMAND("node", "empty.js"), 7);
}
