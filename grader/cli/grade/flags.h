/* The command line of `grade`. */
#pragma once

#include "cli/grade/quiz.h"
#include "grading/grade_memo.h"
#include "intake/options.h"

/* Owns its fields, but for `course`. */
typedef struct {
    // As typed, or NULL:
    char *submission, *roster, *overrides, *compare, *keys;
    QuizFlags quiz;
    IntakeOptions intake;
    // Checked, and with their defaults:
    const char *course;
    char *solutions, *out;
    GPtrArray *formats; // of Format
    FeedbackLevel level;
    double min_percent;
    Acceptance acceptance;
} GradeFlags;

void grade_flags_clear(GradeFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeFlags, grade_flags_clear)

/* Reports a bad command line and returns false. */
bool grade_flags_parse(GradeFlags *flags, int argc, char **argv);
