/* Grading one answer: how it was read, what it earns, and what to tell the student. */
#pragma once

#include "answers/reading.h"
#include "grading/rubric.h"

typedef enum {
    VERDICT_CORRECT,
    VERDICT_PARTIAL,
    VERDICT_WRONG,
    VERDICT_MISSING,
    VERDICT_UNREADABLE,
    VERDICT_UNGRADED,
    VERDICTS
} Verdict;

/* How much a grade gives away. Below FEEDBACK_FULL it holds no order but the student's own. */
typedef enum {
    FEEDBACK_FORMAT, // only whether the answer could be read
    FEEDBACK_SCORE,
    FEEDBACK_HINT, // the rule that was broken
    FEEDBACK_FULL,
    FEEDBACK_LEVELS
} FeedbackLevel;

/* Names as in reports and on the command line; translate() a verdict's for a student. An unknown
 * name gives FEEDBACK_LEVELS. */
const char *verdict_name(Verdict verdict);
const char *feedback_level_name(FeedbackLevel level);
FeedbackLevel feedback_level_from_name(const char *name);

/* One of an answer's orders beside the legal order that is nearest to it. Owns its fields. */
typedef struct {
    char **nearest;    // in the form of Grade.read_as
    int key_order;     // the index of `nearest` in key->orders, one with a trace if possible; -1
                       // if only `also_accept` has it
    int first_wrong;   // the index of the first line that no legal order has at that point, or the
                       // number of lines if the answer stops early; -1 if the order is legal
    int first_differs; // likewise, but against `nearest` alone. Never above first_wrong
} Comparison;

/* Owns its fields, except the WhatIfs, which are the key's. The first four are set at every
 * level: at FEEDBACK_FORMAT, whoever shows the grade must hide them. */
typedef struct Grade {
    Verdict verdict;
    double share;     // of the points, from 0 to 1, unrounded
    double score;     // rounded to 2 decimals
    double max_score; // likewise; 0 if ungraded

    GPtrArray *read_as; // of char **: the orders as read, an ending being the last line. Never NULL
    char **notes;       // sentences on what was undone to read it. Never NULL
    char *reason;       // why it is unreadable or ungraded; else NULL
    char *feedback;     // plain text, a paragraph to a line, with printed lines in `backticks`.
                        // It includes `reason` and the misconceptions, but neither the notes nor
                        // the exercise's explanation. Never NULL, but may be empty

    bool is_accepted; // it was a suggestion, and the instructor lets those stand

    // Only if it is unreadable; else NULL.
    struct Grade *suggestion; // the grade without the text that is in doubt, if the rest is clear
    char *gist;               // what answers that can be decided together share; see Reading

    // Only for code that was run; else NULL. See code_grade.h.
    const struct Trial *trial;
    struct FailingRun *failing_run; // if one may be shown

    GPtrArray *misconceptions; // of const WhatIf: those that fit. Empty below FEEDBACK_HINT

    // Only at FEEDBACK_FULL, and if there is an order in read_as; else NULL and 0.
    Comparison *comparisons; // one for each of read_as
    guint discussed;         // the index of the one that the feedback is about
    GPtrArray *missed;       // of char **: under `ask: all`, the required orders not given (the
                             // first MAX_MISSED_ORDERS of them)
    int first_missed;        // the index in key->orders of the first of those
} Grade;

enum { MAX_MISSED_ORDERS = 6 };

/* The comparison that a grade's feedback is about, or NULL. */
static inline const Comparison *discussed_comparison(const Grade *grade) {
    return grade->comparisons ? &grade->comparisons[grade->discussed] : NULL;
}

/* The caller owns the result of each; none is ever NULL. */

/* `text` need not end in a NUL. If it is blank, the answer is missing; if it is not UTF-8 or is
 * past a limit, unreadable. */
Grade *grade_answer(const Rubric *rubric, const char *text, size_t length, FeedbackLevel level);
/* Likewise, but a row that holds only some of `names`, a list, is left out. */
Grade *grade_signed_answer(const Rubric *rubric, const char *const *names, const char *text,
                           size_t length, FeedbackLevel level);

/* Grades that need no key. If the exercise is void, each is VERDICT_CORRECT with all the points,
 * as is the result of grade_answer. `reason` is one or more sentences. */
Grade *grade_of_share(const Settings *settings, double share);
Grade *grade_missing(const Settings *settings);
Grade *grade_unreadable(const Settings *settings, const char *reason);
Grade *grade_ungraded(const Settings *settings, const char *reason);

void grade_free(Grade *grade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grade, grade_free)

/* To 2 decimals, halves going up: the rounding of every score. */
double round_score(double score);

/* A score with at most 2 decimals and no trailing zeros, in any locale: score_text(1.5).text */
typedef struct {
    char text[32];
} ScoreText;
ScoreText score_text(double score);
