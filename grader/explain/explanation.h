/* An explanation is data: a list of statements, each a sentence's id and its arguments. It holds no
 * words and no language until explanation_text gives it both. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    NO_SENTENCE,
#define SENTENCE(id, text) id,
#define COUNTED(id, one, many) id,
#include "explain/sentences.h"
#undef SENTENCE
#undef COUNTED
    SENTENCES
} Sentence;

/* What an argument is. wording.c has the words for each. */
typedef enum {
    NO_NOUN,
    NOUN_NUMBER,
    NOUN_TEXT,       // as it is, in every language: a call, a phase, an error
    NOUN_QUOTE,      // a line of output
    NOUN_BELIEF,     // of the misconception whose id is `text`,
    NOUN_CORRECTION, // and the truth
    NOUN_CALL,       // `text` on `line`; with a delay of `number` if that is not 0
    NOUN_PROGRAM,
    NOUN_SCRIPT,
    NOUN_WORKER_SCRIPT,
    NOUN_WORKER_OUTPUT,
    NOUN_CALLBACK,     // of the call `text`
    NOUN_LISTENER,     // to the event `text`
    NOUN_SOCKET_EVENT, // that the call `text` causes
    NOUN_STREAM_EVENT,
    NOUN_AFTER_AWAIT,
    NOUN_JOB,
    NOUN_TICK,
    NOUN_OWN_TICK, // that Node queues for itself
    NOUN_QUEUE,    // named `text`
    NOUN_THE_OTHER,
    NOUN_LINE_NOT_GIVEN, // these stand for a line that a hint must not quote
    NOUN_ANOTHER_LINE,
    NOUN_SOMETHING,
    NOUN_SOMETHING_ELSE,
    NOUNS
} Noun;

/* Borrows its text, from the key or the answer. */
typedef struct {
    Noun noun;
    const char *text;
    gint64 number;
    int line;           // of the source, to show after it; 0 for none
    bool is_one_of_two; // "one … callback", beside NOUN_THE_OTHER
} Argument;

static inline Argument a_number(gint64 number) {
    return (Argument){.noun = NOUN_NUMBER, .number = number};
}

static inline Argument a_text(const char *text) {
    return (Argument){.noun = NOUN_TEXT, .text = text};
}

static inline Argument a_quote(const char *line) {
    return (Argument){.noun = NOUN_QUOTE, .text = line};
}

static inline Argument a_noun(Noun noun) {
    return (Argument){.noun = noun};
}

static inline Argument at_line(Argument argument, int line) {
    argument.line = line;
    return argument;
}

bool argument_equal(Argument left, Argument right);

/* What comes after a statement. */
typedef enum { THEN_SENTENCE, THEN_REASON, THEN_PARAGRAPH } Link;

enum { MAX_ARGUMENTS = 6 };

typedef struct {
    Sentence sentence;
    Argument arguments[MAX_ARGUMENTS];
    Link link;
} Statement;

typedef GArray Explanation; // of Statement
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, g_array_unref)

Explanation *explanation_new(void);

/* Adds a statement. It is always true, so that a rule that applies can end in `return state(…)`. */
#define state(why, id, ...) \
    explanation_add(why, &(Statement){.sentence = (id)__VA_OPT__(, .arguments = {__VA_ARGS__})})
bool explanation_add(Explanation *why, const Statement *statement);

/* What is stated next is the reason for the last statement. */
void because(Explanation *why);
/* Adds `reasons`, if there are any, as the reason for the last statement. */
void because_of(Explanation *why, const Explanation *reasons);
void end_paragraph(Explanation *why);

bool explanation_equal(const Explanation *left, const Explanation *right);

/* In the chosen locale: plain text, a paragraph to a line, with printed lines in `backticks`. The
 * caller frees it. */
char *explanation_text(const Explanation *why);
