/* How `explain` writes to standard output. */
#pragma once

#include "course/exercise.h"
#include "grading/lesson.h"

/* The exercise's name, which of its orders this is, and its source. */
void explain_print_program(const Exercise *exercise, const Walkthrough *walkthrough);

/* `grade` marks where a prediction parts from the run, and may be NULL. Unless `in_full`, a step
 * that prints many lines is cut short. */
void explain_print_steps(const Walkthrough *walkthrough, const Grade *grade, bool in_full);

/* The verdict, the prediction beside the nearest legal order, and the feedback. */
void explain_print_grade(const Grade *grade);

/* Starts a section. */
void explain_print_heading(const char *heading);

/* All of `explain` for a code exercise. `path` is a solution's; NULL stands for the starter. */
bool explain_code(const Exercise *exercise, const char *path, int most_frames, bool no_cache,
                  GError **error);
