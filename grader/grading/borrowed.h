/* A sign of copying: an answer that is right for another student's variant, and not for their own.
 */
#pragma once

#include "grading/student.h"

typedef struct Siblings Siblings;

/* Borrows `exercise`, which has variants. */
Siblings *siblings_new(const Question *exercise);
void siblings_free(Siblings *siblings);

/* The other variant that `answer` fits; NULL if there is none, or if a misconception about the
 * student's own would give that answer too. */
const Question *siblings_find(Siblings *siblings, const Answer *answer);
