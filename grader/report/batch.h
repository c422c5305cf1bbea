/* Grades a class: marks each student in turn, and hands the results to every format. */
#pragma once

#include "grading/grade_memo.h"
#include "intake/intake.h"
#include "report/format.h"

/* Everything is borrowed. */
typedef struct {
    Report report; // but for `output`, and the fields that are complete only at the end
    Intake *intake;
    const Overrides *overrides; // or NULL
    Acceptance acceptance;
    const GPtrArray *formats;  // of Format: those that were asked for
    const char *const *spared; // inputs, which must not be replaced. Each may be NULL
    size_t spared_count;
} Batch;

/* Writes the files, and then the summary on the terminal. Sets *needs_attention if a student is
 * under the minimum, or an answer is withheld. */
bool batch_run(const Batch *batch, bool *needs_attention, GError **error);
