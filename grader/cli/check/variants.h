/* What `check` asks of an exercise's variants, beyond what it asks of any program. */
#pragma once

#include "cli/check/steps.h"
#include "cli/deals.h"

/* What the course has handed out. Owns its fields. */
typedef struct {
    Deal *deals[DEAL_KINDS];
    Digests *digests;
} PastHandouts;

bool past_handouts_read(PastHandouts *past, const char *course, const Catalogue *catalogue,
                        GError **error);
void past_handouts_clear(PastHandouts *past);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PastHandouts, past_handouts_clear)

/* Whether each variant that was handed out is still there, and as it was. `variants` is of
 * Exercise, and `number` is the exercise's in the catalogue. */
void check_handed_out(const PastHandouts *past, const Exercise *exercise, int number,
                      const GPtrArray *variants, Findings *findings);

/* Whether one answer serves two of them, and whether they are of one size. */
void check_siblings(const KeyJob *jobs, guint count, Findings *findings);

/* The text of the variant's reference answer, or NULL. The caller frees it. */
char *variant_reference(const Exercise *variant);
