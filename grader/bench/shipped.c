#include "bench/shipped.h"

#include "bench/measure.h"

const GArray *shipped_keys(void) {
    static GPtrArray *exercises;
    static GArray *jobs;
    if (jobs) {
        return jobs;
    }
    GError *error = NULL;
    if (!(exercises = course_open(PROJECT_ROOT, &error))) {
        give_up("%s", error->message);
    }
    jobs = g_array_new(FALSE, FALSE, sizeof(KeyJob));
    for (guint i = 0; i < exercises->len; i++) {
        if (((const Exercise *)exercises->pdata[i])->settings->ask != ASK_CODE) {
            g_array_append_vals(jobs, &(KeyJob){.exercise = exercises->pdata[i]}, 1);
        }
    }
    make_keys((KeyJob *)jobs->data, jobs->len, (KeyOptions){.teaching = true});
    for (guint i = 0; i < jobs->len; i++) {
        if ((error = g_array_index(jobs, KeyJob, i).error)) {
            give_up("%s", error->message);
        }
    }
    return jobs;
}

bool key_may_never_end(const Key *key) {
    for (guint i = 0; i < key->orders->len; i++) {
        if (((const Order *)key->orders->pdata[i])->ending == ENDING_NEVER) {
            return true;
        }
    }
    return false;
}

void copy_exercise(const Exercise *exercise, const char *course) {
    g_autofree char *folder = g_build_filename(course, "exercises", NULL);
    g_mkdir_with_parents(folder, 0777);
    measure(COMMAND("cp", "-R", exercise->folder, folder));
}
