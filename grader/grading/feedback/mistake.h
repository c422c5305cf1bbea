/* The first mistake in an order: a line too soon, missing, too many or never printed, or a wrong
 * ending. A claim holds for every legal order that starts as the answer does. */
#pragma once

#include "grading/feedback/tutor.h"

typedef struct {
    const Tutor *tutor;
    char *const *lines; // read no further than `at`: ask `rest`
    guint *tokens;      // likewise
    Rest *rest;
    guint at;           // the first wrong line
    GPtrArray *orders;  // of Legal: those that agree with the answer up to there
    const Legal *model; // the nearest of them; not set for a line that comes too soon
} Mistake;

/* The token's index in the order, from `start` on; the order's length if it is not there. */
guint legal_index_of(const Legal *legal, guint token, guint start);
/* Whether the answer has this line of a legal order, from its first wrong line on. */
bool mistake_has(const Mistake *mistake, const Legal *legal, guint index);
/* The nearest of `orders`, among those with a trace if there are any. */
const Legal *mistake_nearest(const Mistake *mistake, const GPtrArray *orders);
/* The callback that prints a line of a legal order; the program if its trace does not tell. */
Argument mistake_printer(const Mistake *mistake, const Legal *legal, guint index);

/* Ways to say what is printed in place of the mistake. */
typedef enum { PRINTS_AT_END, PRINTS_BEFORE_ENDING, PRINTS_BEFORE_LINE, PRINTS_INSTEAD } Printing;
/* States which callback prints a line. Below full feedback the line is left for the student to
 * find. */
void mistake_state_printing(const Mistake *mistake, Printing printing, const Legal *legal,
                            guint index);

/* `orders` all have the first wrong line, but later. */
void explain_too_soon(const Mistake *mistake, const GPtrArray *orders);
