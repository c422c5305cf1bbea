/* What has become of a course's variants. Each is dealt for marks or published for practice, and
 * never both, since the practice page holds the answers. */
#pragma once

#include "cli/deals.h"

#define PUBLISHED_FILE "published.txt"

/* The set of the labels in that file; empty if there is none. The caller unrefs it. */
GHashTable *published_read(const char *course, GError **error);

/* Owns its fields, but for the course's name and exercises. */
typedef struct {
    const char *course;
    const GPtrArray *exercises;
    Catalogue *catalogue; // numbered as `exercises` is
    Deal *deals[DEAL_KINDS];
    // Private:
    GHashTable *published; // a set of labels
    bool has_news;
    int lock;
} Ledger;

/* Waits until no other command has the course's ledger open, and reads it. `exercises` are all of
 * the course's, `out` is the folder that the command will write, and `encoding` is as for
 * deal_read. */
Ledger *ledger_open(const char *course, const GPtrArray *exercises, const char *out,
                    const char *encoding, GError **error);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* For each variant of the exercise with this index, how many students and papers have it. The
 * caller frees the result. */
guint *ledger_count_holders(Ledger *ledger, guint exercise);

bool ledger_is_published(const Ledger *ledger, const char *exercise, const char *variant);
void ledger_publish(Ledger *ledger, const Exercise *variant);
/* Writes PUBLISHED_FILE, if there is anything new for it. */
bool ledger_record_published(const Ledger *ledger, GError **error);
