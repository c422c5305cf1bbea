/* The key of a code exercise: its files, and every order that each scenario can print with the
 * reference. The reference itself is no part of it. */
#pragma once

#include "key/order.h"

#define TESTS_FOLDER "tests/"
#define HIDDEN_FOLDER TESTS_FOLDER "hidden/"

/* Owns its fields. */
typedef struct {
    char *path;        // in the exercise. Where there are no tests, it is the starter's
    GPtrArray *orders; // never empty
    int schedules;
} Scenario;

/* Owns all its fields. */
typedef struct {
    char *hash;           // of everything that a verdict depends on
    char *starter_name;   // the file that a student's takes the place of
    cJSON *files;         // from each path to its bytes in base64. A folder's ends in '/'
    GPtrArray *scenarios; // never empty; the open ones come first
} CodeKey;

/* Copies the name. */
CodeKey *code_key_new(const char *starter_name);
void code_key_free(CodeKey *key);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeKey, code_key_free)

/* The result stays the key's. It has no orders yet. */
Scenario *code_key_add_scenario(CodeKey *key, const char *path);

/* The starter's text. The caller frees it. */
char *code_key_starter(const CodeKey *key);

/* Whether students must not see the file at this path. */
bool path_is_hidden(const char *path);

/* Whether the student's file is the whole program. */
bool code_key_lacks_tests(const CodeKey *key);

/* The caller owns the result of each. Reading gives NULL if the JSON is malformed. */
cJSON *code_key_to_json(const CodeKey *key);
CodeKey *code_key_from_json(const cJSON *json);
