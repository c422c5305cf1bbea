/* The scores in an earlier report.json, for --compare. */
#pragma once

#include "grading/quiz.h"

typedef struct {
    bool known; // false if the earlier report lacks the exercise
    double score, max_score;
    const char *verdict; // interned
} EarlierAnswer;

/* Owns all its fields. */
typedef struct {
    char *path;
    GHashTable *students; // from an id to an EarlierAnswer for each of the quiz's questions
    GPtrArray *dropped;   // of char *: the exercises that it has, and the quiz lacks
} EarlierReport;

EarlierReport *earlier_report_read(const char *path, const Quiz *quiz, GError **error);
void earlier_report_free(EarlierReport *earlier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EarlierReport, earlier_report_free)
