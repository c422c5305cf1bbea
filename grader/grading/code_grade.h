/* Grading a student's code by its trial. */
#pragma once

#include "grading/grade.h"
#include "key/trial.h"

/* A run of the student's code, for the stepper. It owns the key, whose one order is the trial's. */
typedef struct FailingRun {
    Key *key;
    const char *scenario;
    int focus; // as for walkthrough_new
} FailingRun;

void failing_run_free(FailingRun *run);

/* Borrows all but `code`. Below FEEDBACK_FULL, the grade's texts and its run hold nothing of a
 * hidden scenario, and no line that only the reference prints. The caller owns it. */
Grade *grade_code(const CodeKey *key, const Settings *settings, const char *code,
                  const Trial *trial, FeedbackLevel level);

/* Whether a student may be told more of a scenario than how it ended. */
static inline bool scenario_is_shown(const Scenario *scenario, FeedbackLevel level) {
    return level >= (path_is_hidden(scenario->path) ? FEEDBACK_FULL : FEEDBACK_HINT);
}
