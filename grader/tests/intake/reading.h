/* What the tests of intake share: a small course, and what was read of a class, as text. */
#pragma once

#include "intake/intake.h"
#include "support/support.h"

/* Has the exercises "01-stack" ("The call stack"), "race" ("Who wins?"), "timers" and "timers-2".
 * All are wanted if `only` is NULL. */
Catalogue *sample_catalogue(const char *only);

/* Owns its fields. */
typedef struct {
    /* A line a student: `id <name> {email} late absent @row: exercise=a/b exercise=!`. Lines of
     * an answer are joined by "/", "!" is unreadable, and what is missing or unset is left out. */
    char *students;
    char *details; // a line each: "exercise from SOURCE: PROBLEM"
    char *strays;  // a line each: "SOURCE [student]: REASON"
    char *notes;   // a line each, a student's after their id
    char *error;   // if it is set, the others are NULL
} Reading;

void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

typedef struct {
    const char *only, *roster;
    bool one_student;
    IntakeOptions options;
} How;

Reading *read_as(const char *path, How how);
#define read_class(path, ...) read_as(path, (How){.only = NULL, __VA_ARGS__})

/* Paths and their texts, in turn. A path that ends in "/" is a folder. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
void write_files(const char *folder, const char *const *files);
void write_bytes(const char *path, const char *bytes, size_t length);

/* Its format follows from its extension. */
struct archive *archive_begin(const char *path);
/* `bytes` may be NULL for zeros. */
void archive_add(struct archive *archive, const char *path, const char *bytes, size_t length);
void archive_add_file(struct archive *archive, const char *path, const char *file_on_disk);
void archive_end(struct archive *archive);
void write_archive(const char *path, const char *const *files);

#define assert_students(reading, expected)                        \
    do {                                                          \
        ck_assert_msg(!(reading)->error, "%s", (reading)->error); \
        ck_assert_str_eq((reading)->students, expected);          \
    } while (0)
#define assert_refused(reading, part)                                      \
    do {                                                                   \
        ck_assert_msg((reading)->error, "read:\n%s", (reading)->students); \
        assert_contains((reading)->error, part);                           \
    } while (0)
