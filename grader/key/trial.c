#include "key/trial.h"

Trial *trial_new(const CodeKey *key) {
    Trial *trial = g_new0(Trial, 1);
    trial->count = key->scenarios->len;
    trial->results = g_new0(ScenarioResult, trial->count);
    for (guint i = 0; i < trial->count; i++) {
        trial->results[i].scenario = key->scenarios->pdata[i];
    }
    return trial;
}

void trial_free(Trial *trial) {
    if (trial) {
        for (guint i = 0; i < trial->count; i++) {
            g_free(trial->results[i].obstacle);
            order_free(trial->results[i].failure);
        }
        g_free(trial->results);
        g_free(trial->syntax_error);
        g_free(trial);
    }
}

guint trial_count(const Trial *trial, ScenarioEnd end) {
    guint count = 0;
    for (guint i = 0; i < trial->count; i++) {
        count += trial->results[i].end == end;
    }
    return count;
}

const char *scenario_end_name(ScenarioEnd end) {
    static const char *const NAMES[SCENARIO_ENDS] = {"undecided", "passed", "failed"};
    return NAMES[end];
}
