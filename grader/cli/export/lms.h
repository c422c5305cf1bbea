/* The part of `export` that makes questions for an LMS. */
#pragma once

#include "report/lms/lms.h"

/* Names on standard error each exercise that it leaves out, and counts in *refused those that are
 * not void. Fails if it leaves out all. The caller owns the result. */
LmsQuiz *export_questions(const Quiz *quiz, const char *title, const LmsFormat *format,
                          FeedbackLevel level, guint *refused, GError **error);
