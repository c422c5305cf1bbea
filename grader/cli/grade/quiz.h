/* What `grade` and `export` share: getting a quiz, and the options on how much it gives away. */
#pragma once

#include "cli/deals.h"
#include "grading/grade.h"
#include "grading/quiz.h"

/* As typed. Owns its fields. */
typedef struct {
    char *only, *feedback, *visibility, *assigned;
    gboolean no_cache;
} QuizFlags;

void quiz_flags_clear(QuizFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(QuizFlags, quiz_flags_clear)

/* Checks --visibility too. *level stays as it is without --feedback. */
bool quiz_flags_read_level(const QuizFlags *flags, FeedbackLevel *level, GError **error);

/* What the quiz is for. */
typedef enum {
    FOR_A_CLASS,     // only the variants that were dealt are needed
    FOR_ONE_STUDENT, // likewise, and nothing is said of them, as they may be other students'
    FOR_KEYS_FILE,   // all the variants, and who has which
    FOR_AN_LMS,      // all the variants: the LMS deals them
} Purpose;

typedef struct {
    Purpose purpose;
    bool shows_orders;    // in the message about an exercise that gets no key
    const char *encoding; // as for sheet_read
} QuizNeeds;

/* The caller owns the result of each. */

/* Makes the keys. An exercise that gets none is reported, and is ungraded. */
Quiz *quiz_from_course(const char *course, const QuizFlags *flags, QuizNeeds needs, GError **error);
Quiz *quiz_from_keys_file(const char *path, const QuizFlags *flags, QuizNeeds needs,
                          GError **error);
