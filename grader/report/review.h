/* The list of answers that need a person. */
#pragma once

#include "grading/statistics.h"

/* The orders that the suggested score is for, as an answer; "" if none. The caller frees it. */
char *review_suggested_text(const Review *review);

/* Each run writes the list afresh, and people will type their scores into it. Fails if someone has
 * done so to the one in `folder`. */
bool review_may_be_replaced(const char *folder, GError **error);
