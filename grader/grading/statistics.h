/* What is known of the class as a whole, gathered once for all formats. It comes from the students'
 * Answers, so it gives away no more than they do. */
#pragma once

#include "grading/copying.h"
#include "grading/items.h"

enum { COMMON_MISTAKES = 5, SCORE_BANDS = 10, REVIEW_TEXT_CHARACTERS = 1000 };

/* An answer that lost points, and how many gave it. */
typedef struct {
    const Question *question;  // the exercise, or the variant that it answers
    GPtrArray *read_as;        // as in a Grade
    GPtrArray *misconceptions; // likewise
    int students;
} Mistake;

typedef struct {
    int verdicts[VERDICTS];
    int marked;          // answers that are neither missing nor waiting for a person
    double share;        // their mean score over the points, from 0 to 1; 0 if there are none
    GPtrArray *mistakes; // of Mistake: the COMMON_MISTAKES commonest at most, the commonest first
} QuestionStatistics;

typedef struct {
    const WhatIf *what_if;
    int students, answers;
} MisconceptionCount;

/* An answer that needs a person: it is unreadable, and has no override. */
typedef struct {
    const Identity *who;
    const Question *question;
    const char *source, *reason;
    const char *text;     // how the answer begins; "" if it could not be loaded
    const char *group;    // the same for all who gave this answer to this question, in every run
    GPtrArray *suggested; // the orders that are suggested, as in a Grade; NULL if there are none
    double suggested_score;
    bool suggests_full; // those orders are right
} Review;

/* Owns all its fields. Complete once statistics_finish has been called. */
typedef struct {
    int students, absent, late, overrides, under_minimum;
    int accepted;                         // suggestions that stand as grades
    int withheld;                         // answers; see Answer
    int marked;                           // students with STANDING_MARKED
    double mean, median, lowest, highest; // of their scores, rounded; 0 if there are none
    double max_score;                     // of the quiz
    int bands[SCORE_BANDS];        // the marked, by tenths of their max_score; 100% is in the last
    QuestionStatistics *questions; // one for each of the quiz's
    GArray *misconceptions;        // of MisconceptionCount: the commonest first
    GArray *review;                // of Review, by student and then by exercise
    ItemAnalysis *analysis;
    Copying *copying;        // for no student's eyes
    struct Tallies *tallies; // private
} Statistics;

/* Borrows `quiz`, and each student's Identity. */
Statistics *statistics_new(const Quiz *quiz);
void statistics_add(Statistics *statistics, const Student *student);
void statistics_finish(Statistics *statistics);
/* An array of groups, each an array of const Review: by question, and then the largest first. The
 * caller unrefs it. */
GPtrArray *statistics_review_groups(const Statistics *statistics);
/* Whether the question is worth points that everyone loses, since nobody answered it. */
bool statistics_is_unanswered(const Statistics *statistics, guint question);
void statistics_free(Statistics *statistics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Statistics, statistics_free)
