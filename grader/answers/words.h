/* What is left of a text once the way it was typed is taken away. Texts are valid UTF-8. */
#pragma once

#include "base/pattern.h"

/* The text without letter case, width, spacing, quotes, emphasis and most punctuation. What can
 * change a value stays: signs, the gaps between digits, brackets, and commas between items. The
 * caller frees it. */
char *fold(const char *text);
char *fold_between(const char *text, int start, int end);

/* The first `most` words, as an array of Span. A number is one word, with its sign and decimals,
 * and so is each character of a script that has no spaces. The caller unrefs it. */
GArray *find_words(const char *text, guint most);

/* Whether `typed` is `word` with so many slips, one or two, and cannot be meant as another word.
 * Both are folded. */
bool is_typo(const char *typed, const char *word, int slips);
