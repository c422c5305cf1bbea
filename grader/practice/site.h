/* The practice site: one page that holds a course, and all that `grade` would say about it. */
#pragma once

#include "course/exercise.h"
#include "key/key.h"

typedef struct Site Site;

Site *site_new(bool keeps_comments);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

/* Adds an exercise, or one of its variants, which must come one after another. `key` is a teaching
 * key. Borrows nothing. Fails if a page cannot grade it. */
bool site_add(Site *site, const Exercise *exercise, const Key *key, GError **error);
/* Variants count as one. */
guint site_exercise_count(const Site *site);

/* The text of index.html, in the chosen locale. The caller frees it. */
char *site_page(const Site *site);
