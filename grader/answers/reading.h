/* Reading a prediction as people type it, by one rule: an answer is read when each of its rows is
 * known to be output or known not to be. Anything else goes to a person. */
#pragma once

#include "answers/vocabulary.h"

enum { MAX_ANSWER_BYTES = 1 << 20, MAX_ANSWER_LINES = 10000, MAX_ALTERNATIVES = 1000 };

/* What the reader knows of an exercise. It is not told any order. */
typedef struct {
    Vocabulary *vocabulary;
    GHashTable *copies; // printable line -> the most times that one run prints it, as a pointer
    guint fewest_lines, most_lines; // that a run prints, with its ending
} Printout;

/* The caller owns the fields. A blank answer has neither orders nor a reason. */
typedef struct {
    GPtrArray *orders;    // of char **. With a reason, what is left without the other text, if that
                          // is clear; else empty
    char **notes;         // on what was undone to read those
    char *reason;         // why a person has to look; else NULL
    bool stands_if_right; // the reason lapses if the orders earn all the points
    char *gist; // with a reason: the rows but for names, the same for answers that are alike
} Reading;

void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* `text` is any bytes. `names` is a list, or NULL: the student's and the exercise's, which are left
 * out where they stand on a row of their own. */
Reading answer_read(const Printout *printout, const char *const *names, const char *text,
                    size_t length);
