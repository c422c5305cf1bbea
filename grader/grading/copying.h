/* Signs of copying. They are for the instructor alone, and have no effect on any mark. */
#pragma once

#include "grading/student.h"

/* An answer that is right for another student's variant, and not for their own. */
typedef struct {
    const Identity *who;
    const Question *own, *other;
} BorrowedAnswer;

/* Two students who share more rare wrong answers than chance explains. */
typedef struct {
    const Identity *who[2];
    GPtrArray *questions; // of const Question: where they do
    double p_value;       // for this pair alone
} AlikePair;

/* Owns its fields. Complete once copying_finish has been called. */
typedef struct {
    GArray *borrowed;           // of BorrowedAnswer, by student and then by exercise
    GArray *pairs;              // of AlikePair: the least likely first
    struct WrongAnswers *wrong; // private
} Copying;

/* Borrows `quiz`, and each student's Identity. */
Copying *copying_new(const Quiz *quiz);
void copying_add(Copying *copying, const Student *student);
void copying_finish(Copying *copying);
void copying_free(Copying *copying);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Copying, copying_free)
