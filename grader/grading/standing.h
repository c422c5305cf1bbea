/* Whether a student's total may be written down as a mark. */
#pragma once

#include "grading/student.h"

typedef enum {
    STANDING_MARKED,
    STANDING_IN_REVIEW, // an answer waits for a person
    STANDING_NO_WORK,   // no answer was found, and no override names the student
} Standing;

/* As in report.json. */
const char *standing_name(Standing standing);

Standing student_standing(const Student *student);
