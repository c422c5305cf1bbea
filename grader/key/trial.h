/* A trial: how one student's code did on each scenario. All its texts are the student's own, and
 * those of a hidden scenario may quote that scenario. */
#pragma once

#include "key/code_key.h"

typedef enum { SCENARIO_UNDECIDED, SCENARIO_PASSED, SCENARIO_FAILED, SCENARIO_ENDS } ScenarioEnd;

/* Borrows the scenario, and owns the rest. */
typedef struct {
    const Scenario *scenario;
    ScenarioEnd end;
    char *obstacle;  // if undecided: what loopgrade lacks, or the limit that was met. It is NULL
                     // if there were too many schedules
    Order *failure;  // if failed, unless by a syntax error. It may have a trace
    bool also_right; // if failed: some other schedule prints what it should
} ScenarioResult;

/* Owns its fields. */
typedef struct Trial {
    ScenarioResult *results; // one for each of the key's scenarios
    guint count;
    char *syntax_error; // or NULL. It was found without any scenario
    int syntax_line;
} Trial;

/* All is undecided. `key` must outlive the result. */
Trial *trial_new(const CodeKey *key);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

guint trial_count(const Trial *trial, ScenarioEnd end);

/* As in report.json: "passed", "failed" or "undecided". */
const char *scenario_end_name(ScenarioEnd end);
