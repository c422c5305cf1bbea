/* What the stages of the reader share. From the outside in:
 *
 *   reading.c  the answer: its encoding, its limits, and its alternatives
 *   rows.c     sorts the rows into output, comments and what only frames them
 *   order.c    one alternative: what can be judged only from all of its rows
 *   several.c  whether it is really several
 *   row.c      one row: numbering, bullets and a heading before it
 *   remark.c   a remark after it
 *   list.c     several lines in one row
 *   item.c     one line
 *   unknown.c  a row that none of those can read: a wrong line, or a matter for a person */
#pragma once

#include "answers/reading.h"
#include "base/phrases.h"

/* What was undone to read something. Each has a note. */
typedef enum {
    UNDID_FRAME = 1 << 0,
    UNDID_COMMENT = 1 << 1,
    UNDID_COMMENT_MARKS = 1 << 2,
    UNDID_HEADING = 1 << 3,
    UNDID_NUMBERING = 1 << 4,
    UNDID_BULLETS = 1 << 5,
    UNDID_LIST = 1 << 6,
    UNDID_REMARK = 1 << 7,
    UNDID_SPELLING = 1 << 8,
    UNDID_OR = 1 << 9,
} Undone;

/* One line of a prediction. The texts are the vocabulary's or the reader's. */
typedef struct {
    const char *line;
    const char *guessed_from; // the abbreviation or typo; else NULL
    bool follows_gap;         // a blank row, or one that is not output, comes before it
} Item;

/* One way to read a piece of text. */
typedef struct {
    GArray *items;        // of Item
    GPtrArray *mentioned; // the printable lines that its remarks name
    unsigned undone;
    int rank;          // the number that it was given in a list or a remark; else 0
    const char *doubt; // if set, the text is recognised, but this says why it cannot be read
} Parse;

Parse *parse_new(void);
void parse_free(Parse *parse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parse, parse_free)
/* A parse that is only a doubt. */
Parse *parse_doubt(const char *doubt);
/* Adds all that `more` holds but its rank. The earlier doubt stays. */
void parse_append(Parse *parse, const Parse *more);

static inline Item parse_item(const Parse *parse, guint index) {
    return g_array_index(parse->items, Item, index);
}

typedef struct {
    const Printout *printout;
    const Vocabulary *vocabulary;
    Phrases *pool;
    // Of the row being read:
    bool is_alone;    // it is all of its alternative
    bool is_first;    // no output comes before it
    bool is_numbered; // the alternative's rows count up from 1
    bool is_in_list;  // the text is one item of it
} Reader;

typedef enum { ROW_OUTPUT, ROW_COMMENT, ROW_FRAME, ROW_HEADING, ROW_OR } RowKind;

typedef struct {
    RowKind kind;
    const char *text; // of a comment, without its marks; owned by the answer's lines or the pool
    bool follows_blank;
} Row;

/* How far a text may be from a line and still stand for it. */
typedef enum {
    IN_FULL,   // it spells out a printable line
    GUESSED,   // or abbreviates or mistypes one
    UNPRINTED, // or spells out a text of the source that is never printed
} Licence;

/* Each of these gives NULL if it cannot read the text. The caller owns the result. */
Parse *read_order(Reader *reader, const Row *rows, guint count);
Parse *read_row(const Reader *reader, const char *text); // never NULL
Parse *read_remarked(const Reader *reader, const char *text);
Parse *read_list(const Reader *reader, const char *text, Licence licence);
/* One line or a list, in full, and in doubt if it could be either. */
Parse *read_in_full(const Reader *reader, const char *text);
Parse *read_item(const Reader *reader, const char *text, Licence licence);
Parse *read_unknown(const Reader *reader, const char *text); // never NULL

bool parse_has_printable(const Reader *reader, const Parse *parse);
/* Whether the two have the same lines, in any order. */
bool is_rearranged(const Parse *left, const Parse *right);
/* `interrupted` says that something which is not output stands between its rows. */
bool may_be_several(const Reader *reader, const Parse *order, bool interrupted);
/* Whether the text reads like `Order 1` or `Option A`. If so, `is_own_word` is set to whether the
 * program's lines have that noun too. */
bool is_label(const Reader *reader, const char *text, bool *is_own_word);
/* Whether the text only announces an explanation. */
bool opens_an_explanation(const char *text);
/* An array of Row. `spaced` is from lines_append_spaced(). The caller unrefs the array. */
GArray *sort_rows(const Reader *reader, const GPtrArray *lines, GHashTable *spaced);
/* The text up to what looks like a remark. The caller frees it. */
char *without_remark(const char *text);
/* Whether it starts as a printable line does, as `count: 2` does beside `count: 3`. */
bool has_a_known_tag(const Reader *reader, const char *text);
/* Whether a remark or heading takes back or hedges the lines that it goes with. */
bool is_hedge(const char *text);
#define LEAVES_OUT_A_VALUE "is only part of a line: a value is left out"
/* The doubt about a text that may be meant as something other than output. */
const char *doubt_about(const Reader *reader, const char *text, const char *problem);
