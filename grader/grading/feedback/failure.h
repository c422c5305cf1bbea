/* How a student's code fails a scenario. Each function needs a result that has a `failure`. */
#pragma once

#include "key/trial.h"

/* A paragraph: what goes wrong, on which schedule, and what is printed. With `shows_expected`, also
 * the nearest that the reference prints. The caller frees it. */
char *describe_failure(const ScenarioResult *result, bool shows_expected);

/* How many lines are printed before the first wrong one, not counting blank ones. */
int failure_focus(const ScenarioResult *result);
