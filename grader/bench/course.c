#include "bench/benchmarks.h"
#include "bench/shipped.h"

/* Some exercises crash, and some write files, so Node gets a copy and its status is ignored. */
static const char EACH_ON_NODE[] = "for folder in on-node/exercises/*/; do"
                                   "  (cd \"$folder\" && exec node exercise.*js) || :;"
                                   "done";

Timing bench_course_keys(void) {
    const GArray *jobs = shipped_keys();
    for (guint i = 0; i < jobs->len; i++) {
        const KeyJob *job = &g_array_index(jobs, KeyJob, i);
        if (!key_may_never_end(job->key)) {
            copy_exercise(job->exercise, "ending");
            if (job->exercise->js_file) {
                copy_exercise(job->exercise, "on-node");
            }
        }
    }
    return compare(LOOPGRADE("check", "ending", "--runs", "0", "--node-runs", "0", "--no-cache"),
                   COMMAND("sh", "-c", EACH_ON_NODE), 3);
}
