/* The inside of a Vocabulary: vocabulary.c builds it, and match.c looks texts up in it. */
#pragma once

#include "answers/vocabulary.h"

/* Owns its fields. */
typedef struct {
    char *text;
    LineKind kind;
    bool is_spelled_out; // by the source, in one place; else it is computed
    bool is_on_stderr;
    char **terms; // of a model, once there are clues; else NULL
} Line;

/* What only a text that is no line needs. It is most of the work, and a class may have thousands of
 * variants, so it is gathered when first asked for. */
typedef struct {
    GHashTable *starts; // folded start of a line, without diacritics -> array of Line
    GHashTable *ends;   // likewise
    GHashTable *terms;  // term of a model or a string -> whether the source has it
    bool prints_values;
    int most_words;
} Clues;

/* The lines in each index are in the order of their kinds, so the printed ones come first. */
struct Vocabulary {
    GPtrArray *lines;      // of Line, which it owns
    GHashTable *exact;     // text -> Line
    GHashTable *spellings; // folded text -> array of Line
    GHashTable *bare;      // likewise, without diacritics
    GPtrArray *models;     // of Line: those with which a text is compared term by term
    GPtrArray *blanked;    // of Line: the printed ones that have a blank
    GHashTable *strings;   // a set: the source's strings, folded
    GPtrArray *literals;   // the same, as they are written
    GHashTable *thrown;    // a set of folded texts
    Clues *clues;          // all zero until vocabulary_clues()
    int most_bytes;
};

const Clues *vocabulary_clues(const Vocabulary *vocabulary);
