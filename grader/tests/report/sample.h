/* A small course of C exercises, in the test's folder, and ways to read what grading it gave. */
#pragma once

#include "support/support.h"

/* queues: 2 points; prints main, tick, job, timer.
 * race: 1 point, `ask: all`; prints timeout and immediate in either order. */
void write_course(void);
#define QUEUES_RIGHT "main\ntick\njob\ntimer\n"
#define QUEUES_SWAPPED "main\njob\ntick\ntimer\n" // earns 2 * 0.5 * 4/6
#define QUEUES_REVERSED "timer\njob\ntick\nmain\n"
#define RACE_RIGHT "timeout\nimmediate\nor\nimmediate\ntimeout\n"
#define RACE_HALF "timeout\nimmediate\n"

/* The course, and a class: sample-a has 3 of 3; sample-b 1.17; sample-c 0, with one answer wrong
 * and one missing; sample-d 1, with queues unreadable. */
void write_class(void);

/* `body` is that of the function `exercise`; `settings` may be NULL. */
void write_exercise(const char *name, const char *body, const char *settings);
void write_answer(const char *student, const char *exercise, const char *text);

/* Runs loopgrade, and checks its exit status. */
#define expect(expected, ...)                                 \
    G_STMT_START {                                            \
        g_autoptr(Result) expected_ = loopgrade(__VA_ARGS__); \
        assert_status(expected_, expected);                   \
    }                                                         \
    G_STMT_END

/* The item of `array` whose `field` is `value`. The test fails if there is none. */
const cJSON *find_item(const cJSON *array, const char *field, const char *value);
const cJSON *find_student(const cJSON *report, const char *id);
const cJSON *find_answer(const cJSON *report, const char *id, const char *exercise);
double number_at(const cJSON *object, const char *field);

void assert_answer(const cJSON *report, const char *id, const char *exercise, const char *verdict,
                   double score);
void assert_file_is(const char *path, const char *expected);
void assert_file_has(const char *path, const char *part);
/* `expected` has the names with spaces between them, hidden ones too. */
void assert_folder_is(const char *path, const char *expected);
/* Against the JSON Schema, which must also describe every field. */
void assert_valid_report(const char *path);
