/* The review list that an earlier run left. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Each run writes the list afresh, and people will type their scores into it. Fails if someone has
 * done so to the one in `folder`. */
bool review_may_be_replaced(const char *folder, GError **error);
