/* The lines that an exercise prints or might be thought to, and which of them a typed text is. It
 * knows nothing of their order, so no reading is ever chosen for being the right answer. */
#pragma once

#include "answers/doubt.h"
#include "answers/words.h"

typedef enum {
    LINE_PRINTED,   // by some legal order
    LINE_RESERVED,  // an ending, or `(nothing)`
    LINE_STDERR,    // written only to standard error
    LINE_UNPRINTED, // a misconception's line, a string of the source, or a line with another value
    LINE_PART,      // a string from which the program builds a line
    LINE_VALUE,     // a bare value or an error's line, which any program might print
} LineKind;

/* Borrowed, as are the strings. */
typedef struct {
    GPtrArray *printed;
    GPtrArray *supposed;  // the lines of misconceptions
    GPtrArray *errors;    // those of standard error
    GPtrArray *thrown;    // the first line of each error that ends the program
    GHashTable *literals; // from literals_find()
} Sources;

typedef struct Vocabulary Vocabulary;

/* Copies what it needs. */
Vocabulary *vocabulary_new(const Sources *sources);
void vocabulary_free(Vocabulary *vocabulary);

/* How far a text may be from a line. Each takes in those before it. */
typedef enum {
    REACH_EXACT,    // letter for letter, a line that a terminal shows or a reserved one
    REACH_SPELLING, // but for case, spacing, punctuation and diacritics
    REACH_GUESS,    // an abbreviation or a typo
    REACH_SHAPE,    // no line of the program's, but it looks like output
} Reach;

typedef struct {
    const char *line; // the vocabulary's, or at REACH_SHAPE the typed text; NULL if none matches
    LineKind kind;
    Reach reach;       // the least that finds it
    bool drops_start;  // the text is only the line's end
    bool fills_blank;  // the text has something in the place of the line's `…`
    bool is_on_stderr; // perhaps as well as on standard output
    bool may_quote;    // the source has the line, so that showing it gives nothing away
    const char *rival; // another line that fits as well, if both may be quoted
    Doubt doubt;       // why it may not be that line
} Match;

/* The one place where a text is matched with a line. */
Match vocabulary_match(const Vocabulary *vocabulary, const char *text, Reach reach);

/* The line that is nothing but a value that varies, so that any text may stand for it. */
Match vocabulary_match_anything(const Vocabulary *vocabulary);

/* The size of the longest line, in words and in bytes. */
int vocabulary_most_words(const Vocabulary *vocabulary);
int vocabulary_most_bytes(const Vocabulary *vocabulary);
/* The most bytes that stand for one line, however it is padded or remarked on. */
int vocabulary_longest_text(const Vocabulary *vocabulary);
/* Whether some printed line is a bare value. */
bool vocabulary_prints_values(const Vocabulary *vocabulary);
