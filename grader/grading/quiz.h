/* A quiz: the exercises that are being graded, each with all that grading it needs. */
#pragma once

#include "grading/rubric.h"
#include "intake/deal.h"
#include "key/trial.h"

/* An exercise, or one of its variants, which has the exercise's name and number. An exercise with
 * variants has no key of its own. Owns all its fields. */
typedef struct {
    char *name;
    char *variant;       // its name, if this is one; else NULL
    GPtrArray *variants; // of Question, sorted; NULL if it has none. `grade` needs only those dealt
    int number;          // in the quiz's catalogue
    Settings *settings;
    Key *key;           // NULL if there is no rubric
    Rubric *rubric;     // NULL if there is a problem, and perhaps if the exercise is void
    CodeKey *code;      // in place of those two, if it asks for code
    GHashTable *trials; // with `code`: from each answer's text to its Trial
    char *problem;      // why its answers are ungraded, in one line that quotes no order; else NULL
} Question;

/* Owns all its fields. */
typedef struct {
    GPtrArray *questions;    // of Question, sorted by name
    Catalogue *catalogue;    // the questions, and the exercises that were left out
    GPtrArray *left_out;     // of Question: a name and settings alone
    Deal *deals[DEAL_KINDS]; // each may be empty
} Quiz;

Quiz *quiz_new(void);
void quiz_free(Quiz *quiz);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Quiz, quiz_free)

/* Each takes over `settings`. Add exercises in order of name. The result stays the quiz's. */
Question *quiz_add(Quiz *quiz, const char *name, Settings *settings);
void quiz_leave_out(Quiz *quiz, const char *name, Settings *settings);

/* Likewise, in order of the variant's name. The result stays the exercise's. */
Question *question_add_variant(Question *exercise, const char *variant, Settings *settings);
/* Makes it one that has variants, if none so far. */
void question_expect_variants(Question *exercise);
/* NULL if it has none of that name. */
const Question *question_variant(const Question *exercise, const char *variant);
/* Of Question: what students may get of the exercises, which is each one's variants, or else
 * itself. The caller unrefs it. */
GPtrArray *quiz_all_asked(const Quiz *quiz);

/* Whether any exercise has a problem. A variant's is not the exercise's. */
bool quiz_has_problems(const Quiz *quiz);
/* The sum of question_max_score. */
double quiz_max_score(const Quiz *quiz);

/* Takes over `key`. Fails, and drops the key, if it can grade nobody. */
bool question_set_key(Question *question, Key *key, GError **error);
/* Takes over `key`, which may be NULL. */
void question_set_code(Question *question, CodeKey *key);
/* Tells the catalogue of the files that come with the code exercises. */
void quiz_note_given_files(Quiz *quiz);
/* Keeps the first line of `message`. A void exercise has no problems. */
void question_set_problem(Question *question, const char *message);
/* Its points, rounded; 0 if it is ungraded. */
double question_max_score(const Question *question);

static inline guint quiz_count(const Quiz *quiz) {
    return quiz->questions->len;
}

static inline const Question *quiz_question(const Quiz *quiz, guint index) {
    return quiz->questions->pdata[index];
}
