#include "cli/check/code.h"

#include "base/layout.h"
#include "course/scenarios.h"
#include "grading/code_grade.h"
#include "runner/trials.h"
#include "runner/worker.h"

/* A right solution in another style may well have this many times the reference's schedules. */
enum { ROOM_FOR_OTHERS = 10 };

static void describe_scenarios(const CodeKey *key, Findings *findings) {
    guint hidden = 0;
    for (guint i = 0; i < key->scenarios->len; i++) {
        const Scenario *scenario = key->scenarios->pdata[i];
        hidden += path_is_hidden(scenario->path);
        if (scenario->schedules > TRIAL_SCHEDULES / ROOM_FOR_OTHERS) {
            findings_add(findings, SEVERITY_WARNING,
                         "%s has %d schedules with the reference, and a student's code may have "
                         "%d before it goes to review. Let fewer things race in it.",
                         scenario->path, scenario->schedules, TRIAL_SCHEDULES);
        }
    }
    if (code_key_lacks_tests(key)) {
        findings_add_fact(findings, "code");
        findings_add(findings, SEVERITY_WARNING,
                     "It has no " TESTS_FOLDER ", so the student's own lines count, and a student "
                     "can hard-code them. Add a scenario that requires ../exercise.");
        return;
    }
    findings_add_fact(findings, "code, %u scenario%s (%u hidden)", key->scenarios->len,
                      plural(key->scenarios->len), hidden);
    if (hidden == 0) {
        findings_add(findings, SEVERITY_NOTE,
                     "Every scenario is open, so code that is written for just their data "
                     "passes. Put one with other data in " HIDDEN_FOLDER ".");
    }
}

static void check_reference_passes(const TrialJob *job, Findings *findings) {
    if (trial_count(job->trial, SCENARIO_PASSED) == job->trial->count) {
        findings_add_fact(findings, "the reference passes");
        return;
    }
    g_autoptr(Grade) grade =
        grade_code(job->key, job->settings, job->code, job->trial, FEEDBACK_FULL);
    findings_add(findings, SEVERITY_ERROR, "The reference does not pass.\n%s", grade->feedback);
}

static void check_starter_fails(const TrialJob *job, Findings *findings) {
    const Trial *trial = job->trial;
    guint failed = trial_count(trial, SCENARIO_FAILED);
    if (trial_count(trial, SCENARIO_UNDECIDED) > 0) {
        g_autoptr(Grade) grade =
            grade_code(job->key, job->settings, job->code, trial, FEEDBACK_FULL);
        findings_add(findings, SEVERITY_ERROR,
                     "The starter would go to review, and so may the code that students make of "
                     "it.\n%s",
                     grade->feedback);
    } else if (failed == 0) {
        findings_add(findings, SEVERITY_ERROR,
                     "The starter passes as it is. Add a scenario that shows what is wrong with "
                     "it.");
    } else {
        findings_add_fact(findings, "the starter fails %u", failed);
    }
}

bool check_code(const Exercise *exercise, bool no_cache, Findings *findings, GError **error) {
    CodeKeyJob made = {.exercise = exercise};
    bool ran = make_code_keys(&made, 1, no_cache, error);
    g_autoptr(CodeKey) key = made.key;
    g_autoptr(GError) fault = made.error;
    g_autofree char *reference = ran && key ? reference_read(exercise, &fault) : NULL;
    if (!reference) {
        findings_take(findings, SEVERITY_ERROR, fault ? g_strdup(fault->message) : NULL);
        return ran;
    }
    describe_scenarios(key, findings);
    g_autofree char *starter = code_key_starter(key);
    TrialJob jobs[] = {{key, exercise->settings, reference, NULL},
                       {key, exercise->settings, starter, NULL}};
    ran = run_trials(jobs, G_N_ELEMENTS(jobs), (TrialOptions){.no_cache = no_cache}, error);
    if (ran) {
        check_reference_passes(&jobs[0], findings);
        check_starter_fails(&jobs[1], findings);
    }
    trial_free(jobs[0].trial);
    trial_free(jobs[1].trial);
    return ran;
}
