/* Item analysis: how well the exercises, and the quiz as a whole, tell students apart. */
#pragma once

#include "grading/student.h"

/* Only marked answers count: neither missing ones nor those that wait for a person. */
typedef struct {
    const Question *question;
    int marked, correct;
    double difficulty; // their mean share of the points
    double p_value;    // the chance of so few correct ones if it were like the exercise's others
    bool is_harder;    // that is small, even for the least of all the quiz's variants
} VariantFigures;

typedef struct {
    double discrimination; // the correlation of its score with the sum of the others
    GArray *variants;      // of VariantFigures: those with a marked answer, by name
} ItemFigures;

/* Owns its fields. A figure is NAN where it is undefined, as for want of students or of any spread.
 * An exercise that is void or gives no points takes no part. */
typedef struct {
    int students;       // those with a mark, of whom the correlations are; a missing answer is 0
    double reliability; // Cronbach's alpha
    ItemFigures *items; // one for each of the quiz's questions
    struct ItemScores *scores; // private
} ItemAnalysis;

/* Borrows `quiz`. The figures are there once item_analysis_finish has been called. */
ItemAnalysis *item_analysis_new(const Quiz *quiz);
void item_analysis_add(ItemAnalysis *analysis, const Student *student);
void item_analysis_finish(ItemAnalysis *analysis);
void item_analysis_free(ItemAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ItemAnalysis, item_analysis_free)
