/* The few words of a human language that the reader knows. No mark is lost for want of one: a word
 * that is not here is other text, and the answer goes to a person. */
#pragma once

#include <stdbool.h>

typedef enum {
    MEANS_OR,
    MEANS_THEN,     // between the items of a list
    MEANS_HEDGE,    // at the start of a remark or heading, it may take the line back or move it
    MEANS_ANSWER,   // a heading that needs no colon
    MEANS_QUESTION, // before a number, it heads one of several answers
    MEANS_ORDER,    // with a number or a letter, it heads one of several orders
    MEANS_NOTHING,
    MEANS_CRASHES,
    MEANS_NEVER_ENDS,
    MEANINGS // none of them
} Meaning;

/* Letter case, spacing, punctuation and diacritics make no difference. */
Meaning keyword_meaning(const char *text);
/* Whether the text starts with a hedge or with `or`. */
bool is_hedge(const char *text);
