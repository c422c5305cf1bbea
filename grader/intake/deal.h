/* Who has which variant of each exercise: the students of assigned.csv, or the papers of
 * papers.csv. */
#pragma once

#include "intake/catalogue.h"
#include "intake/sheet.h"

typedef enum { TO_STUDENTS, TO_PAPERS, DEAL_KINDS } DealKind;

/* "student" or "paper": the heading of the first column. */
const char *deal_holder_name(DealKind kind);
/* Its name in a course. */
const char *deal_file_name(DealKind kind);

/* What one student, or one paper, has. Its strings are the deal's. */
typedef struct {
    const char *holder;
    const char *email;      // or NULL
    const char *variants[]; // by the exercise's number in the catalogue; NULL where it has none
} Hand;

typedef enum { DEAL_HOLDER, DEAL_EXERCISE, DEAL_VARIANT, DEAL_EMAIL, DEAL_COLUMNS } DealColumn;

/* Owns its fields, but for the catalogue. */
typedef struct {
    DealKind kind;
    const Catalogue *catalogue; // it is complete before the first hand is added
    GPtrArray *hands;           // of Hand
    Sheet *sheet;               // that it was read from, or NULL
    int columns[DEAL_COLUMNS];  // of that sheet; the e-mail's may be NO_COLUMN
    // Private:
    GHashTable *by_holder, *by_email; // from an id_key to a Hand; to NULL if two share an address
    GStringChunk *text;
} Deal;

Deal *deal_new(DealKind kind, const Catalogue *catalogue);
void deal_free(Deal *deal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deal, deal_free)

const char *deal_heading(const Deal *deal, DealColumn column);

/* Fills an empty deal. Rows for exercises that the catalogue lacks are passed over. `encoding` is
 * as for sheet_read. */
bool deal_read(Deal *deal, const char *path, const char *encoding, GError **error);

/* The holder's hand, which is made if need be. `email` may be NULL. */
Hand *deal_add_hand(Deal *deal, const char *holder, const char *email);
void deal_give(Deal *deal, Hand *hand, int exercise, const char *variant);

/* By the holder or else by the address, in any spelling; NULL if there is none. */
Hand *deal_find(const Deal *deal, const char *id);

/* For each of `variants`, the exercise's, how many hands have it. A name that a spreadsheet has
 * respelled, such as 7 for 007, is put right. The caller frees the result. */
guint *deal_count_variants(Deal *deal, int exercise, char *const *variants);
