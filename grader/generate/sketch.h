/* A sketch is a program as a tree of statements, in no language yet. The children of a statement
 * are the body of its callback. Each node's data is its Form. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each has a letter, so that a sketch can be written as text: "t(. j) i" is a tick that prints and
 * queues a job, and then an immediate. With no brackets, a callback just prints. */
typedef enum {
    FORM_SCRIPT = 'S', // the root
    FORM_PRINT = '.',
    FORM_TICK = 't',
    FORM_JOB = 'j',     // queueMicrotask
    FORM_PROMISE = 'p', // Promise.resolve().then
    FORM_THEN = '+',    // one more link on the statement before it
    FORM_TIMEOUT = '0',
    FORM_TIMEOUT_100 = '1',
    FORM_TIMEOUT_200 = '2',
    FORM_IMMEDIATE = 'i',
    FORM_READ = 'r',
    FORM_STAT = 's',
    FORM_EMIT = 'e',     // its body is the listener's
    FORM_EXECUTOR = 'x', // new Promise
    FORM_ASYNC = 'a',    // a call of an async function, with that function's body
    FORM_AWAIT = 'w',
} Form;

typedef GNode Sketch;
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

static inline Form form_of(const Sketch *statement) {
    return (Form)GPOINTER_TO_INT(statement->data);
}

/* The caller owns the result, which is a FORM_SCRIPT. */
Sketch *sketch_read(const char *text);
/* How many statements of these forms it has, at any depth. */
guint sketch_count(Sketch *sketch, const char *forms);

/* Random changes. `palette` holds the forms that they may bring in. */

/* Adds the statements of `text` in their order, perhaps inside some callback. */
void sketch_graft(Sketch *sketch, const char *text, GRand *random);
/* Moves a statement, gives it another form, or puts some into a new callback. */
void sketch_mutate(Sketch *sketch, const char *palette, GRand *random);
/* Adds or drops statements until it prints so many lines. */
void sketch_fit(Sketch *sketch, guint lines, const char *palette, GRand *random);

/* Whether it is a program at all, and one that a teacher might write. */
bool sketch_is_tidy(Sketch *sketch);
