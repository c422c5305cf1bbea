/* One question for an LMS to grade, in terms that every LMS has. */
#pragma once

#include "grading/grade.h"
#include "grading/quiz.h"

typedef enum {
    ITEM_TYPED,  // the answer is one of those listed, or earns nothing
    ITEM_TICKED, // the right answers are to be ticked, and no others
} ItemKind;

/* Owns its fields. */
typedef struct {
    char *text;     // typed: plain, and of letters, digits, commas and spaces. Ticked: HTML
    double share;   // of the points. Ticked: what a tick adds, or takes away
    char *feedback; // HTML; may be empty
} ItemAnswer;

/* Owns its fields. */
typedef struct {
    ItemKind kind;
    char *name;
    double points;
    char *text;        // HTML
    char *explanation; // HTML, for after the attempt; may be empty
    GArray *answers;   // of ItemAnswer. Typed: the right ones come first
} Item;

/* Needs a rubric. Fails, with the reason, if no question can accept exactly its legal orders. */
Item *item_new(const Question *question, FeedbackLevel level, GError **error);
void item_free(Item *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Item, item_free)
