/* What the parts of the reader share. An answer is alternatives (reading.c), an alternative is rows
 * (order.c), and a row (row.c) is a line (match.c) or a list of them (list.c). */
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
    UNDID_NAME = 1 << 10,
    UNDID_STDERR = 1 << 11,
    UNDID_OTHER_TEXT = 1 << 12,
} Undone;

/* One line of a prediction. The texts are the vocabulary's or the reader's. */
typedef struct {
    Match match;
    const char *typed;
    const char *remark; // without the mark that opens it; or NULL
    bool is_unsure;     // it may be no prediction, which matters if it is one copy too many
} Item;

/* One way to read a piece of text. */
typedef struct {
    GArray *items; // of Item
    unsigned undone;
    int number;            // that a list gives the row; else 0
    bool number_is_a_line; // that number may be output too, as in `1 3`
    bool stands_alone;     // the reading is safe only if the row is the whole order
    const char *doubt;     // a sentence on why a person has to look; else NULL
    bool is_unclear;       // the doubt is about the output itself, so the items suggest nothing
    const char *wild;      // a row that was taken for a line that is all blank; else NULL
} Parse;

Parse *parse_new(void);
void parse_free(Parse *parse);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Parse, parse_free)
/* Adds the items of `more` and what was undone to them. The earlier doubt stays. */
void parse_append(Parse *parse, const Parse *more);

static inline Item *parse_item(const Parse *parse, guint index) {
    return &g_array_index(parse->items, Item, index);
}

typedef struct {
    const Printout *printout;
    const Vocabulary *vocabulary;
    Phrases *pool;
    int *tries_left;  // to match a text loosely. They bound the time that an answer can take
    bool is_numbered; // the rows of the alternative that is being read count up from 1
} Reader;

/* Gives the parse a doubt about `text`, unless it has one. */
void parse_doubt(const Reader *reader, Parse *parse, const char *text, Doubt doubt);
/* A parse that is only an unclear text. */
Parse *parse_unclear(const Reader *reader, const char *text, Doubt doubt);

/* Each of these gives NULL if the text is no output. The caller owns the result. */
Parse *read_item(const Reader *reader, const char *text, Reach reach);
Parse *read_list(const Reader *reader, const char *text, Reach reach);
/* A line or a list with a remark after it. In a list, only a line and a remark in brackets. */
Parse *read_remarked(const Reader *reader, const char *text, bool is_in_list);
/* `is_first` says that no output comes before it. */
Parse *read_row(const Reader *reader, const char *text, bool is_first);

/* The printed lines that stand in the text as whole words. */
typedef struct {
    Parse *lines; // the caller owns it
    int other_words;
    bool are_adjacent;
} Mentions;
Mentions find_mentions(const Reader *reader, const char *text);

typedef enum { ROW_TEXT, ROW_COMMENT, ROW_HEADING, ROW_FRAME, ROW_NAME, ROW_OR } RowKind;

typedef struct {
    RowKind kind;
    const char *text; // of a comment, without its marks; the answer's or the pool's
    bool follows_blank;
    bool is_also_a_name;
} Row;

/* An array of Row, for the caller to unref. `spaced` is from lines_append_spaced(). */
GArray *sort_rows(const Reader *reader, const char *const *names, const GPtrArray *lines,
                  GHashTable *spaced);
/* One alternative; NULL if its rows are only frames and the like. */
Parse *read_order(Reader *reader, const Row *rows, guint count);

/* A list's number, and the text after it; `rest` is NULL if there is none. */
typedef struct {
    const char *rest;
    int number;
} Numbering;

/* `1. ` and `(1) ` are numbers anywhere. `1: `, `a) ` and `1 ` are only where rows count up. */
Numbering find_numbering(const char *text, bool rows_count_up);
/* The rows of `1. red 2. green`, or else the text alone. The caller unrefs the array, and the
 * strings are the pool's. */
GPtrArray *split_at_numbers(const Reader *reader, const char *text);
