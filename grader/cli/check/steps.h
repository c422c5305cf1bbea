/* The steps of `check`. Each looks at one side of an exercise, and adds to its findings. */
#pragma once

#include "cli/check/findings.h"
#include "grading/rubric.h"
#include "intake/submission.h"
#include "runner/runner.h"

/* An exercise with a complete key. Borrows all its fields. */
typedef struct {
    const Exercise *exercise;
    const Key *key; // a teaching key
    const Rubric *rubric;
    Findings *findings;
} Subject;

/* Whether the key would be another after a short stall, or on another Node. */
void check_stability(const Subject *subject);

/* Whether it crashes by mistake. */
void check_crashes(const Subject *subject);

/* `answer` is the exercise's in solutions/reference. */
void check_reference(const Subject *subject, const Response *answer);

/* Notes on how good a question it is. Adds the ids of the misconceptions that it catches to the
 * set `caught`. */
void check_teaching(const Subject *subject, GHashTable *caught);

/* False if a live run printed an order that the key lacks. */
bool check_live_runs(const Subject *subject, LiveOptions options);
