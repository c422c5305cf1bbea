/* The part of `grade` and `export` that runs code. Each function fails only if the sandbox cannot
 * be set up, and at an interrupt. */
#pragma once

#include "grading/grade.h"
#include "grading/quiz.h"
#include "intake/intake.h"
#include "runner/runner.h"

/* make_keys has refused the code exercises among `jobs`. This gives the question of each its key,
 * or else the job its true error. */
bool make_keys_for_code(KeyJob *jobs, Question *const *questions, size_t count, bool no_cache,
                        GError **error);

/* Reads `intake` to its end, and gives each code question a trial for every distinct answer. */
bool try_code(const Quiz *quiz, Intake *intake, FeedbackLevel level, bool no_cache, GError **error);
