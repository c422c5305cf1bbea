/* What `grade` and `export` share: getting a quiz, and the options on how much it gives away. */
#pragma once

#include "grading/grade.h"
#include "grading/quiz.h"

/* As typed. Owns its fields. */
typedef struct {
    char *only, *feedback, *visibility;
    gboolean no_cache;
} QuizFlags;

void quiz_flags_clear(QuizFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QuizFlags, quiz_flags_clear)

/* Checks --visibility too. *level stays as it is without --feedback. */
bool quiz_flags_read_level(const QuizFlags *flags, FeedbackLevel *level, GError **error);

/* The caller owns the result of each. */

/* Makes the keys. An exercise that gets none is reported, with its whole message only if
 * `shows_orders`, and is ungraded. */
Quiz *quiz_from_course(const char *course, const QuizFlags *flags, bool shows_orders,
                       GError **error);
Quiz *quiz_from_keys_file(const char *path, const QuizFlags *flags, GError **error);

/* `name` inside `course`, with no "./" before it. The caller frees it. */
char *course_path(const char *course, const char *name);
