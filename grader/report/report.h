/* What every format is given. Everything is borrowed. */
#pragma once

#include "base/translate.h"
#include "grading/statistics.h"
#include "intake/roster.h"
#include "report/earlier.h"
#include "report/output.h"

typedef struct {
    const Quiz *quiz;
    FeedbackLevel level;
    bool one_student;       // graded with --submission: the reader is that student
    const char *submission; // that option's path; else NULL
    const char *folder;     // where the files will be
    Output *output;
    const Roster *roster;         // or NULL
    const EarlierReport *earlier; // from --compare, or NULL
    const char *visibility;       // when Gradescope shows the results, in its own words
    double min_percent;           // from --min-score, or 0

    // Complete only when a format's `end` is called:
    const Statistics *statistics;
    const GArray *strays;      // of Stray
    const GPtrArray *notes;    // of char *: how the class was read
    const GPtrArray *unmarked; // those of the notes that say why a roster's row gets no mark
    const GArray *unmatched;   // of Override: those whose student is not in the class
} Report;

/* If not, show no score, no total and no chart of them. */
static inline bool report_has_scores(const Report *report) {
    return report->level > FEEDBACK_FORMAT;
}

/* The name of an Answer's verdict, which at FEEDBACK_FORMAT may be "readable". */
static inline const char *report_verdict(const Report *report, Verdict verdict) {
    return verdict == VERDICT_READABLE && !report_has_scores(report) ? N_("readable")
                                                                     : verdict_name(verdict);
}
