/* The inside of a Vocabulary: vocabulary.c builds it, and match.c looks texts up in it. */
#pragma once

#include "answers/vocabulary.h"
#include "answers/wording.h"

/* Only so many words of a line are indexed, and so many of a text searched. */
enum { MOST_LINE_WORDS = 24, MOST_TEXT_WORDS = 200 };

struct Vocabulary {
    Wording *wording;
    GHashTable *printable;     // a set of lines, with the endings and `(nothing)`
    GHashTable *spellings;     // folded text -> the lines, printable or not, that fold to it
    GHashTable *abbreviations; // folded text -> Match
    GHashTable *stems;         // a set of folded starts of lines, each with the mark that follows
    GHashTable *words;         // a set of the folded words of all lines
    bool has_open_line;
    int most_words, most_bytes;
};
