/* The inside of a Rubric, for this folder alone. */
#pragma once

#include "answers/reading.h"
#include "explain/explain.h"
#include "explain/misconceptions.h"
#include "grading/rubric.h"

/* A legal order. Owns its arrays. */
typedef struct {
    char **lines;
    guint length;
    guint *tokens;      // for each line, a number that is its own: the kth copy has one too
    int key_order;      // its index in the key's orders; -1 if only `also_accept` has it
    const Trace *trace; // may be NULL
    Origin *origins;    // with a trace, one for each line
    bool is_required;
} Legal;

static inline bool legal_has_origin(const Legal *legal, guint line) {
    return legal->trace && line < legal->length && legal->origins[line].step != NO_STEP;
}

/* A what-if of the key, with its orders in the form of an answer's. */
typedef struct {
    const WhatIf *what_if;
    GHashTable *orders;                 // a set of char **
    const Misconception *misconception; // NULL unless it is one that the program gives ground for
} Outcomes;

struct Rubric {
    const Key *key;
    const Settings *settings;
    GPtrArray *legal;        // of Legal, which it owns: the key's, then those of `also_accept`
    GHashTable *by_lines;    // char ** -> Legal
    GPtrArray *required;     // of Legal; empty under `ask: one`
    GArray *choices;         // of Choice, under `ask: which`; else NULL
    GHashTable *first_token; // printable line -> the token of its first copy, as a pointer
    guint token_count;
    GArray *outcomes;     // of Outcomes
    GHashTable *literals; // of the source; see answers/literals.h
    Printout printout;
};

/* NULL if the order is not legal. */
static inline const Legal *rubric_find(const Rubric *rubric, char *const *lines) {
    return g_hash_table_lookup(rubric->by_lines, lines);
}

/* Whether the order is legal, or would be by a misconception, a stall or another version of Node.
 */
static inline bool rubric_foresees(const Rubric *rubric, char *const *lines) {
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        if (g_hash_table_contains(g_array_index(rubric->outcomes, Outcomes, i).orders, lines)) {
            return true;
        }
    }
    return rubric_find(rubric, lines);
}

/* The most times that a legal order has the line. */
static inline guint rubric_copies(const Rubric *rubric, const char *line) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(rubric->printout.copies, line));
}

/* An order from the settings, where `(nothing)` may stand as it does in an answer. The caller owns
 * the list. */
char **lines_of_setting(char *const *written);

#define NO_TOKEN G_MAXUINT

/* The token of each line; NO_TOKEN for a line or a copy that no legal order has. The caller frees
 * the array. */
guint *rubric_tokens(const Rubric *rubric, char *const *lines);

/* A student may write nothing for a line that is all blank. Puts such lines back into each of the
 * orders, which are lists, that lacks no others. */
void rubric_restore_blank_lines(const Rubric *rubric, GPtrArray *orders);
