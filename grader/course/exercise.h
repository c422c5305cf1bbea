/* Finding exercises on disk. Nothing here compiles or runs them. */
#pragma once

#include "course/settings.h"

/* Every program runs in this one. */
#define EXERCISE_TIME_ZONE "UTC"

/* An exercise may have a folder in here for each of its variants. A variant has a program and data
 * files of its own, and may have its reference answer beside them. */
#define VARIANTS_FOLDER "variants"
#define VARIANT_REFERENCE_STEM "reference"
#define VARIANT_REFERENCE_FILE VARIANT_REFERENCE_STEM ".txt"
enum { MAX_VARIANTS = 10000 };

/* An exercise, or one of its variants. An exercise that has variants needs no program of its own:
 * only they are dealt. Owns all its fields. */
typedef struct {
    char *name;         // the exercise's folder's name, or the single file's without its extension
    char *variant;      // the variant's name, if this is one; else NULL
    char **variants;    // the names of its variants, sorted; NULL if it has none
    char *folder;       // where the files below are
    char *c_file;       // relative to `folder`; NULL if there is none
    char *js_file;      // likewise; .js or .mjs
    char **files;       // all that a run sees, sources included: relative, sorted, and without
                        // exercise.json, variants or a variant's reference answer. A name that
                        // ends in '/' is a folder
    Settings *settings; // never NULL: the defaults if exercise.json is absent or bad
    GError *problem;    // why it cannot be run, such as a bad exercise.json; else NULL
} Exercise;

/* `path` is an exercise's folder, a variant's, or a single source file. Never NULL: see
 * `problem`. */
Exercise *exercise_open(const char *path);
/* Likewise, for one of the names in `exercise->variants`. */
Exercise *exercise_open_variant(const Exercise *exercise, const char *variant);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

/* What students may get of `exercise`: each of its variants, or else itself. The caller unrefs
 * the array before it frees `exercise`. */
GPtrArray *exercise_open_dealt(const Exercise *exercise);
/* "NAME", or "NAME/variants/VARIANT": its path in exercises/. The caller frees it. */
char *exercise_label(const char *name, const char *variant);

/* Whether a file of this name is a program: .c, .js or .mjs, in any letter case. */
bool is_source_name(const char *name);
/* Whether it is that, a header or a .cjs module: a file that may have comments. */
bool is_code_name(const char *name);

/* The exercises in `course`/exercises, broken ones included, sorted by name. The array owns them.
 * Fails if there are none. */
GPtrArray *course_open(const char *course, GError **error);

/* Whether `name` matches one of the comma-separated `globs`. NULL matches everything. */
bool exercise_is_selected(const char *name, const char *globs);

/* Whether a program's text has `name` as a whole part of a quoted path. */
bool source_names_file(const char *source, const char *name);
