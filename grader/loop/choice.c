#include "loop/state.h"

/* The kinds whose whole effect is on the clock, the requests or the callbacks that run. The search
 * compares those anyway, so runs that answered differently may still merge. */
static const bool SHOWS_IN_STATE[CHOICE_KINDS] = {
    [CHOICE_CLOCK] = true,  [CHOICE_FIRST_PRINT] = true, [CHOICE_FINISHED] = true,
    [CHOICE_WAKING] = true, [CHOICE_STRANDED] = true,
};

static int ask(Runtime *runtime, ChoiceKind kind, int count, Place place) {
    Choice choice = {.kind = kind, .count = count, .place = place};
    return count > 1 ? runtime->run->world->choose(runtime, choice) : 0;
}

static void record(Runtime *runtime, ChoiceKind kind, int answer) {
    if (!SHOWS_IN_STATE[kind]) {
        tally_note(&runtime->run->tally, HASH(kind, answer));
    }
}

int choose_at(Runtime *runtime, ChoiceKind kind, int count, Place place) {
    int answer = ask(runtime, kind, count, place);
    record(runtime, kind, answer);
    return answer;
}

int choose_number(Runtime *runtime, ChoiceKind kind, int count) {
    return choose_at(runtime, kind, count, NOWHERE);
}

/* An item is recorded by its place in the queue, which does not depend on what else was an option.
 */
void *choose_item(Runtime *runtime, ChoiceKind kind, Options options) {
    int count = options.or_none;
    for (const GList *link = options.items->head; link; link = link->next) {
        count += options.is_option(link->data, options.data);
    }
    int to_skip = ask(runtime, kind, count, NOWHERE) - options.or_none;
    int place = 0;
    for (const GList *link = options.items->head; link && to_skip >= 0; link = link->next) {
        if (options.is_option(link->data, options.data) && to_skip-- == 0) {
            record(runtime, kind, place);
            return link->data;
        }
        place++;
    }
    return NULL;
}
