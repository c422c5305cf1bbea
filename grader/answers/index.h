/* The inside of a Vocabulary: vocabulary.c builds it, and match.c looks texts up in it. */
#pragma once

#include "answers/vocabulary.h"

/* Owns its fields. */
typedef struct {
    char *text;
    LineKind kind;
    bool is_spelled_out; // by the source, in one place; else it is computed
    bool is_on_stderr;
    char **terms; // of a model; else NULL
} Line;

/* The lines in each index are in the order of their kinds, so the printed ones come first. */
struct Vocabulary {
    GPtrArray *lines;      // of Line, which it owns
    GHashTable *exact;     // text -> Line
    GHashTable *spellings; // folded text -> array of Line
    GHashTable *bare;      // likewise, without diacritics
    GHashTable *starts;    // likewise, for the starts of lines
    GHashTable *ends;      // and for their ends
    GPtrArray *models;     // of Line: those with which a text is compared term by term
    GPtrArray *blanked;    // of Line: the printed ones that have a blank
    GHashTable *strings;   // a set: the source's strings, folded
    GHashTable *terms;     // term of a model or a string -> whether the source has it
    GHashTable *thrown;    // a set of folded texts
    bool prints_values;
    int most_words, most_bytes;
};
