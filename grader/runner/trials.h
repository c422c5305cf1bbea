/* Code exercises: their keys, and the trials of students' code. All of it runs in the sandbox, and
 * is compared outside. The calling program must answer to WORKER_ARGUMENT.
 *
 * Each function fails only if the sandbox cannot be set up, and at an interrupt. */
#pragma once

#include "course/exercise.h"
#include "key/trial.h"

typedef struct {
    const Exercise *exercise;
    CodeKey *key;  // on return, either a key,
    GError *error; // or why there is none. The caller owns both
} CodeKeyJob;

bool make_code_keys(CodeKeyJob *jobs, size_t count, bool no_cache, GError **error);

/* Borrows all but the trial. */
typedef struct {
    const CodeKey *key;
    const Settings *settings;
    const char *code; // valid UTF-8
    Trial *trial;     // on return, also after a failure. The caller owns it
} TrialJob;

/* Which failures get their shortest schedule, with a trace. */
typedef enum { EXPLAIN_NONE, EXPLAIN_OPEN, EXPLAIN_ALL } Explaining;

typedef struct {
    Explaining explaining;
    bool no_cache;
} TrialOptions;

bool run_trials(TrialJob *jobs, size_t count, TrialOptions options, GError **error);
