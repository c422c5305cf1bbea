/* What one student handed in. All strings are valid UTF-8, and are the student's own text: escape
 * them wherever they are written. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { RESPONSE_MAX_BYTES = 1 << 20 };

/* One student's answer to one exercise. With neither `text` nor `problem`, it is missing. */
typedef struct {
    const char *text;    // not blank, with no BOM and no NUL; else as typed
    size_t length;       // of `text`
    const char *problem; // why it is unreadable, and the cure
    const char *source;  // "sample-a/answers.txt, line 7" or "row 4, column C"; NULL if missing
    const char *paper;   // the name of the paper that it says it is for, or NULL
    bool is_unplaced;    // `source` is named after no exercise, and only may hold the answer
} Response;

/* Something that was handed in and fits nowhere. */
typedef struct {
    const char *source;
    const char *student; // the id; NULL if it is nobody's
    const char *reason;
    bool is_loss; // it may hold an answer that was found nowhere else
} Stray;

typedef struct {
    const char *id; // unique in the class, and not empty. It may hold any character, '/' too
    const char *name, *email; // each may be NULL
    const char *group;        // whose work this is, if it is a group's; else NULL
    const char *participant;  // Moodle's number for whoever handed the work in, or NULL
    bool case_matters;        // another student's id is the same but for its spelling
    bool late;
    bool absent;    // on the roster, and handed in nothing
    int roster_row; // the student's row in the roster's sheet, or -1
} Identity;

typedef struct {
    const Identity *who;
    const Response *responses; // one for each exercise of the catalogue, by its number
    const GPtrArray *notes;    // of char *, sentences, such as "The latest of 3 attempts counts."
    const char *const *ids;    // a list: those that surely stand for the student elsewhere
    bool is_shared;            // other students handed in this same work
} Submission;
