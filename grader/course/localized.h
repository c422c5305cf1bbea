/* A text of exercise.json: one string, or an object such as {"en": "...", "vi": "..."}. */
#pragma once

#include "base/json.h"

enum { MAX_LANGUAGES = 50 };

bool localized_is_valid(const cJSON *value);

/* Of a valid value, the text that best fits the chosen locale; failing that the English one, and
 * then the first. Borrowed from `value`. */
const char *localized_text(const cJSON *value);
/* Its texts in all languages, for g_strfreev. */
char **localized_texts(const cJSON *value);
