/* Finding the prediction that `explain` is asked about. */
#pragma once

#include "course/exercise.h"
#include "grading/grade.h"

/* Grades the answer to `exercise` that is at `path`: a file, a student's folder or archive, or "-"
 * for standard input. Fails if there is none. The caller owns the grade. */
Grade *grade_prediction_at(const char *path, const Exercise *exercise, const Rubric *rubric,
                           GError **error);
