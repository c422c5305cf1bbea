/* The lines that an exercise can print, and the ways in which one of them may be typed. It knows
 * nothing of their order, so no reading is ever chosen for being the right answer. */
#pragma once

#include "answers/words.h"

typedef struct Vocabulary Vocabulary;

/* `printable` is a set of lines and `literals` is from literals_find(). It borrows both. */
Vocabulary *vocabulary_new(const char *source, GHashTable *printable, GHashTable *literals);
void vocabulary_free(Vocabulary *vocabulary);

typedef enum {
    MATCH_NONE,
    MATCH_EXACT,
    MATCH_LOOSE,        // but for case, spacing and punctuation
    MATCH_UNPRINTED,    // a text in the source that the program never prints
    MATCH_ABBREVIATION, // the start of a line, or the letter at its end
    MATCH_TAIL,         // what follows a line's tag, as `immediate` does in `F: immediate`
    MATCH_VALUELESS,    // part of a line, without a value that is to be predicted
    MATCH_TYPO,
    MATCH_NEAR_VALUE, // like a typo, but in a part of the line that is computed
} MatchKind;

/* The texts are the vocabulary's. With a rival, the typed text could be either. */
typedef struct {
    MatchKind kind;
    const char *line, *rival;
} Match;

/* The vocabulary's own copy of a printable line, an ending or `(nothing)`; else NULL. */
const char *vocabulary_find(const Vocabulary *vocabulary, const char *text);
/* The line that the text spells out in full: exact, loose or unprinted. */
Match vocabulary_match(const Vocabulary *vocabulary, const char *text);
/* The line that a text with no match abbreviates or mistypes. */
Match vocabulary_guess(const Vocabulary *vocabulary, const char *text);

/* Whether a message may quote the line to a student who did not write it. */
bool vocabulary_may_quote(const Vocabulary *vocabulary, const char *line);
/* Whether some line, printed or not, has the word. */
bool vocabulary_has_word(const Vocabulary *vocabulary, const char *word);
/* Whether some line starts with `head` and goes on with the character at `mark`. */
bool vocabulary_continues(const Vocabulary *vocabulary, const char *head, const char *mark);
/* Adds the printable lines that stand in `text` as whole words to `lines`, and returns how many
 * of its words are left over. Only the start of a very long text is searched. */
int vocabulary_mentions(const Vocabulary *vocabulary, const char *text, GPtrArray *lines);

/* Whether some line ends in a colon, as a heading does. */
bool vocabulary_has_open_line(const Vocabulary *vocabulary);
/* The size of the longest line, in words and in bytes. */
int vocabulary_most_words(const Vocabulary *vocabulary);
int vocabulary_most_bytes(const Vocabulary *vocabulary);
/* The most bytes that stand for one line, however it is padded or remarked on. */
int vocabulary_longest_text(const Vocabulary *vocabulary);
