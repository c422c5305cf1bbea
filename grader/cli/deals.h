/* A course's records of what `handout` gave out: who has which variant, and how each then read. */
#pragma once

#include "course/exercise.h"
#include "intake/deal.h"

/* `name` inside `course`, with no "./" before it. The caller frees it. */
char *course_path(const char *course, const char *name);

/* Fills the empty `deal` from the course's file, if there is one. */
bool deal_read_in_course(Deal *deal, const char *course, const char *encoding, GError **error);

#define DIGESTS_FILE "handed-out.json"

/* A digest of each variant as it was handed out: from its label to a text. */
typedef GHashTable Digests;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Digests, g_hash_table_unref)

/* Empty if the course has no record. The caller owns the result. */
Digests *digests_read(const char *course, GError **error);
bool digests_write(Digests *digests, const char *course, GError **error);
void digests_renew(Digests *digests, const Exercise *variant);

/* Its code's comments, blank lines and line endings aside. False if there is no record of it. */
bool variant_has_changed(Digests *digests, const Exercise *variant);
#define CHANGED_SINCE_HANDOUT                                                                   \
    "the program has changed since it was handed out. Undo the change; or, if students answer " \
    "it as it is now, run `loopgrade handout` again with --renew."
