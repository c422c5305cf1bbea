/* What all tests share. Each test runs in a process of its own, inside a new empty folder that is
 * removed afterwards, with its own key cache and its own TMPDIR. */
#pragma once

#include "base/json.h"

#include <check.h>

/* Each test program defines this; main() is in support.c. */
void add_tests(TCase *tests);

typedef struct {
    int status; // the exit status, or 128 + the signal
    char *out, *err;
} Result;

void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

/* Runs a program, found on the PATH, to its end. */
Result *run_program(const char *const *argv);
#define run(...) run_program((const char *[]){__VA_ARGS__, NULL})
#define loopgrade(...) run(LOOPGRADE_PROGRAM, __VA_ARGS__)

/* Makes the folders above `path` too. */
void write_file(const char *path, const char *text);
char *read_file(const char *path);
cJSON *parse_json(const char *text);
cJSON *read_json(const char *path);

/* A generator seeded by LOOPGRADE_SEED, or by a fixed seed, plus `index`. A property test that
 * fails names its index. */
GRand *seeded_random(int index);

#define assert_status(result, expected)                                                 \
    ck_assert_msg((result)->status == (expected), "status %d, not %d:\n%.1500s%.1500s", \
                  (result)->status, expected, (result)->out, (result)->err)
#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "no \"%s\" in:\n%.3000s", part, text)
#define assert_lacks(text, part) \
    ck_assert_msg(!strstr(text, part), "\"%s\" is in:\n%.3000s", part, text)
