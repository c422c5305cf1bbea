/* What each misconception believes, and when a program gives ground to name it. The ids are those
 * of explore/wrong_rules.c, which says what Node would do if it were true. */
#pragma once

#include "key/key.h"

typedef struct {
    const char *id;
    const char *belief, *correction; // in English; for the locale's words, see below
    /* Two sets of TaskKind bits, if the belief is about which of two callbacks goes first. One of
     * each must then wait at the same time, or the program gives it no ground. */
    guint between[2];
    /* Where two callbacks race, it sees only one side. Any other belief may yield a legal order by
     * chance, which is no evidence. */
    bool picks_a_side;
} Misconception;

/* NULL if the id is unknown. The rows lie in one array, from the most specific to the broadest. */
const Misconception *misconception_named(const char *id);

/* Sentences in the chosen locale, for a known id. */
const char *misconception_belief(const char *id);
const char *misconception_correction(const char *id);

/* Which kinds of callback wait together in some run of a program. */
typedef struct {
    guint beside[TASK_KINDS]; // TaskKind bits
} Grounds;

/* A key with no trace gives ground for everything. */
Grounds grounds_of(const Key *key);
/* NULL if the id, which may be NULL, is unknown, or if the program gives that belief no ground. */
const Misconception *grounded_misconception(const Grounds *grounds, const char *id);
