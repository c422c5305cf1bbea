/* Programs on trial. Whatever is generated is only a guess, until its key shows what it does. */
#pragma once

#include "course/exercise.h"
#include "grading/rubric.h"
#include "runner/runner.h"
#include "source/lexer.h"

enum { LANGUAGES = LANGUAGE_C + 1 };

/* Owns all its fields. */
typedef struct {
    GHashTable *files; // from a path to its GBytes. A path that ends in '/' is a folder
    Settings *settings;
    cJSON *own_fields; // those that differ from its exercise's, if it is a variant; or NULL
    // After its trial:
    Key *key;       // NULL if it has none
    Rubric *rubric; // NULL if it cannot be graded,
    GError *error;  // and then this says why
} Candidate;

/* Shares `settings`. */
Candidate *candidate_new(Settings *settings);
/* An exercise as a candidate that has had its trial, with the files that it uses. Takes over `key`,
 * which is a complete one of that exercise. */
Candidate *candidate_from(const Exercise *exercise, Key *key, GError **error);
void candidate_free(Candidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)
/* An array that owns candidates. */
GPtrArray *candidates_new(void);

/* Takes over `text`. */
void candidate_take_file(Candidate *candidate, const char *path, char *text);
/* Shares those of `files`, a table like a candidate's, that it does not have yet. */
void candidate_add_files(Candidate *candidate, GHashTable *files);
GHashTable *candidate_files_new(void);

/* Makes their keys in parallel, and their rubrics. Fails only if the trial cannot be held. */
bool candidates_try(GPtrArray *candidates, KeyOptions options, GError **error);

/* These need a rubric, from a teaching key. */
bool candidate_is_fragile(const Candidate *candidate);
bool candidate_depends_on_version(const Candidate *candidate);
/* Of const char *: the ids of the misconceptions that it tells apart. The caller unrefs it. */
GPtrArray *candidate_catches(const Candidate *candidate);
