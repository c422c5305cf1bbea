/* Dealing variants to students or to papers, and keeping the course's record of it. */
#pragma once

#include "cli/ledger.h"
#include "intake/roster.h"

/* One who gets a copy: a student, or a paper. Owns `folder`; the rest is the dealing's. */
typedef struct {
    const char *id;
    const char *name; // a student's, or NULL
    char *folder;     // in the handout
    Hand *hand;
} Recipient;

typedef struct Dealing Dealing;

/* Borrows `ledger`, and adds to its deal of this kind. */
Dealing *dealing_open(Ledger *ledger, DealKind kind, GError **error);
void dealing_free(Dealing *dealing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dealing, dealing_free)

/* Borrows `roster`. Fails if it does not tell two students apart. */
bool dealing_add_students(Dealing *dealing, const Roster *roster, GError **error);
void dealing_add_papers(Dealing *dealing, int count);
/* Of Recipient. */
const GArray *dealing_recipients(const Dealing *dealing);

/* Gives a variant of the exercise with this index to each recipient who has none, always an
 * unpublished one that the fewest have. Fails if there is no such variant, or if one that was
 * handed out is gone, or has changed and is not to be renewed. */
bool dealing_deal(Dealing *dealing, guint exercise, bool renew, GError **error);
/* What the recipient gets of it: a variant, which is the dealing's, or the exercise itself. */
const Exercise *dealing_share(const Dealing *dealing, const Recipient *recipient, guint index);

bool dealing_has_variants(const Dealing *dealing);

/* Adds what is new to the course's files, and leaves the rest of them as it is. */
bool dealing_record(const Dealing *dealing, GError **error);
