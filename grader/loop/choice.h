/* The things that may go either way in a run. The world decides each. */
#pragma once

#include "loop/runtime.h"

typedef enum {
    CHOICE_CLOCK,       // which of two moments is the earlier
    CHOICE_FIRST_PRINT, // how long it takes
    CHOICE_FINISHED,    // which request finishes next, if any
    CHOICE_WAKING,      // whether an idle poll returns for no reason
    CHOICE_STRANDED,    // whether one of Node's own tasks comes, and drains what a throw left
    CHOICE_FILE_STEP,   // which of the calls on a file reaches it next
    CHOICE_HANDLE,      // which ready handle reports next
    CHOICE_THREAD,      // how far a worker has got, and what has arrived from it
    CHOICE_HELD,        // whether TCP holds a write back, and for how long
    CHOICE_RELEASE,     // which release of the Node version this is, where they differ
    CHOICE_KINDS
} ChoiceKind;

/* Where in the scheduler a question is asked, if nothing else on the stack bears on the future:
 * two runs with equal places and fingerprints go on alike. */
typedef uint64_t Place;
enum { NOWHERE = 0 };

/* The answer is from 0 to count - 1, and `count` is at least 2. */
typedef struct {
    ChoiceKind kind;
    int count;
    bool late_first; // the last option is likely to make the others redundant
    Place place;
} Choice;

/* Each of these puts the answer in the run's history, so the caller need not. */

int choose_number(Runtime *runtime, ChoiceKind kind, int count);
int choose_at(Runtime *runtime, ChoiceKind kind, int count, Place place);

/* What there is to choose from: the items of a queue that `is_option` accepts, given `data`. */
typedef struct {
    const GQueue *items;
    bool (*is_option)(const void *item, const void *data);
    const void *data;
    bool or_none; // none of them is an option too, and the first
} Options;

/* NULL for none, or if there is no option. */
void *choose_item(Runtime *runtime, ChoiceKind kind, Options options);
