/* What is left of a text once the way it was typed is taken away. Texts are valid UTF-8. */
#pragma once

#include "base/pattern.h"

/* The text without letter case, width, spacing, quotes, emphasis and most punctuation. What can
 * change a value stays: signs, the gaps between digits, brackets, and commas between items. The
 * caller frees it. */
char *fold(const char *text);
char *fold_between(const char *text, int start, int end);

/* `text` is in lower case. The caller frees the result. */
char *without_diacritics(const char *text);

/* The first `most` words, as an array of Span. A number is one word, with its sign and decimals,
 * and so is each character of a script that has no spaces. The caller unrefs it. */
GArray *find_words(const char *text, guint most);

/* The words in lower case and without diacritics. For g_strfreev. */
char **plain_words(const char *text);

/* What two lines are compared by: their words, in lower case and without diacritics, and the marks
 * that give them a structure. An array or an object is one term. For g_strfreev. */
char **find_terms(const char *text);
/* Whether it is a number, a constant, an array or an object, as JavaScript prints them. */
bool is_value(const char *text);

/* Whether `typed` is `word` with a slip, or two in a long word, and cannot be meant as another
 * word. Both are folded. */
bool is_typo(const char *typed, const char *word);
