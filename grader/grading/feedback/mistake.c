#include "grading/feedback/mistake.h"

#include "answers/literals.h"
#include "grading/feedback/departure.h"
#include "grading/likeness.h"
#include "key/lines.h"

guint legal_index_of(const Legal *legal, guint token, guint start) {
    while (start < legal->length && legal->tokens[start] != token) {
        start++;
    }
    return MIN(start, legal->length);
}

bool mistake_has(const Mistake *mistake, const Legal *legal, guint index) {
    return mistake->rest->has(mistake->rest, legal, index);
}

const Legal *mistake_nearest(const Mistake *mistake, const GPtrArray *orders) {
    g_autoptr(GPtrArray) traced = g_ptr_array_new();
    for (guint i = 0; i < orders->len; i++) {
        if (((const Legal *)orders->pdata[i])->trace) {
            g_ptr_array_add(traced, orders->pdata[i]);
        }
    }
    return mistake->rest->nearest(mistake->rest, traced->len > 0 ? traced : orders);
}

static bool has_line_at(const Legal *legal, guint index) {
    return index < legal->length && !line_is_ending(legal->lines[index]);
}

Argument mistake_printer(const Mistake *mistake, const Legal *legal, guint index) {
    Story story = story_of(mistake->tutor, legal);
    return legal_has_origin(legal, index) ? name_printer(&story, legal->origins[index])
                                          : a_noun(NOUN_PROGRAM);
}

void mistake_state_printing(const Mistake *mistake, Printing printing, const Legal *legal,
                            guint index) {
    static const struct {
        Sentence surely, possibly;
        Noun unnamed;
    } WAYS[] = {
        [PRINTS_AT_END] = {ANSWER_PRINTS, ANSWER_CAN_PRINT, NOUN_LINE_NOT_GIVEN},
        [PRINTS_BEFORE_ENDING] = {ANSWER_FIRST_PRINTS, ANSWER_FIRST_CAN_PRINT, NOUN_ANOTHER_LINE},
        [PRINTS_BEFORE_LINE] = {ANSWER_FIRST_PRINTS, ANSWER_FIRST_CAN_PRINT, NOUN_SOMETHING},
        [PRINTS_INSTEAD] = {ANSWER_HERE_PRINTS, ANSWER_HERE_CAN_PRINT, NOUN_SOMETHING_ELSE},
    };
    const Tutor *tutor = mistake->tutor;
    state(tutor->why, mistake->orders->len > 1 ? WAYS[printing].possibly : WAYS[printing].surely,
          mistake_printer(mistake, legal, index),
          tutor->may_reveal ? a_quote(legal->lines[index]) : a_noun(WAYS[printing].unnamed));
}

/* NULL if only `also_accept` has the model. */
static const Order *model_order(const Mistake *mistake) {
    int index = mistake->model->key_order;
    return index >= 0 ? mistake->tutor->rubric->key->orders->pdata[index] : NULL;
}

static void state_ending(const Mistake *mistake) {
    const Tutor *tutor = mistake->tutor;
    if (model_order(mistake)) {
        explain_ending(tutor->rubric->key, model_order(mistake), tutor->why);
    } else {
        state(tutor->why, ENDS_OTHERWISE);
    }
}

static void stops_early(const Mistake *mistake) {
    Explanation *why = mistake->tutor->why;
    const Legal *model = mistake->model;
    if (has_line_at(model, mistake->at)) {
        state(why, ANSWER_END_MISSING);
        because(why);
        mistake_state_printing(mistake, PRINTS_AT_END, model, mistake->at);
        return;
    }
    state(why, ANSWER_ENDING_MISSING);
    if (mistake->tutor->may_reveal) {
        state_ending(mistake);
        state(why, ANSWER_WRITE_ENDING, a_quote(model->lines[mistake->at]));
    } else {
        because(why);
        state(why, ANSWER_ENDS_ABNORMALLY);
    }
}

static void wrong_ending(const Mistake *mistake) {
    Explanation *why = mistake->tutor->why;
    const Legal *model = mistake->model;
    Argument ending = a_quote(mistake->lines[mistake->at]);
    if (mistake->rest->goes_on(mistake->rest)) {
        state(why, ANSWER_ENDING_NOT_LAST, ending);
    } else if (has_line_at(model, mistake->at)) {
        state(why, ANSWER_ENDING_TOO_SOON, ending);
        because(why);
        mistake_state_printing(mistake, PRINTS_BEFORE_ENDING, model, mistake->at);
    } else {
        state(why, ANSWER_WRONG_ENDING, ending);
        if (mistake->tutor->may_reveal || model->length == mistake->at) {
            state_ending(mistake);
        }
    }
}

static void state_extra(const Mistake *mistake) {
    static const Sentence ONLY[] = {ANSWER_NEVER_PRINTED, ANSWER_ONLY_ONCE, ANSWER_ONLY_TWICE,
                                    ANSWER_ONLY_TIMES};
    static const Sentence AT_MOST[] = {ANSWER_NEVER_PRINTED, ANSWER_AT_MOST_ONCE,
                                       ANSWER_AT_MOST_TWICE, ANSWER_AT_MOST_TIMES};
    const Rubric *rubric = mistake->tutor->rubric;
    const char *line = mistake->lines[mistake->at];
    guint copies = rubric_copies(rubric, line);
    const Sentence *by_copies = rubric->legal->len > 1 ? AT_MOST : ONLY;
    state(mistake->tutor->why,
          mistake->tokens[mistake->at] == NO_TOKEN ? by_copies[MIN(copies, G_N_ELEMENTS(ONLY) - 1)]
                                                   : ANSWER_NOT_AFTER_THESE,
          a_quote(line), a_number(copies));
}

/* Why the run never comes to print a text that stands once in the source. */
static bool explain_unprinted(const Mistake *mistake, Explanation *why) {
    const Rubric *rubric = mistake->tutor->rubric;
    const Literal *literal = g_hash_table_lookup(rubric->literals, mistake->lines[mistake->at]);
    return literal && literal->count == 1 && mistake->model->trace &&
           explain_undone(rubric->key, model_order(mistake), literal->line, why);
}

static void extra_line(const Mistake *mistake) {
    const Tutor *tutor = mistake->tutor;
    const Legal *model = mistake->model;
    bool prints_more = has_line_at(model, mistake->at);
    bool ends_abnormally = !prints_more && model->length > mistake->at;
    g_autoptr(Explanation) cause = explanation_new();
    state_extra(mistake);
    if (explain_unprinted(mistake, cause)) {
        because_of(tutor->why, cause);
    } else if (prints_more && !mistake_has(mistake, model, mistake->at)) {
        mistake_state_printing(mistake, PRINTS_INSTEAD, model, mistake->at);
    } else if (ends_abnormally && tutor->may_reveal) {
        state_ending(mistake);
    } else if (ends_abnormally) {
        state(tutor->why, ANSWER_NOT_THAT_FAR);
    } else if (model->length == mistake->at && mistake->orders->len == 1) {
        state(tutor->why, ANSWER_NOTHING_MORE);
    }
}

/* Those of the mistake's orders that have its wrong line, but later. The caller unrefs them. */
static GPtrArray *orders_with_line(const Mistake *mistake) {
    GPtrArray *with_line = g_ptr_array_new();
    const char *line = mistake->lines[mistake->at];
    for (guint i = 0; line && !line_is_ending(line) && i < mistake->orders->len; i++) {
        Legal *legal = mistake->orders->pdata[i];
        if (legal_index_of(legal, mistake->tokens[mistake->at], mistake->at) < legal->length) {
            g_ptr_array_add(with_line, legal);
        }
    }
    return with_line;
}

void explain_mistake_with(const Tutor *tutor, char *const *lines, Rest *rest) {
    guint at = departure_index(tutor->rubric, lines);
    g_autofree guint *tokens = rubric_tokens(tutor->rubric, lines);
    g_autoptr(GPtrArray) orders = orders_starting_with(tutor->rubric, lines, at);
    Mistake mistake = {tutor, lines, tokens, rest, at, orders, NULL};
    if (at > 0) {
        state(tutor->why, at == 1 ? ANSWER_FIRST_IS_RIGHT : ANSWER_START_IS_RIGHT, a_number(at));
    }
    g_autoptr(GPtrArray) with_line = orders_with_line(&mistake);
    if (with_line->len > 0) {
        explain_too_soon(&mistake, with_line);
        return;
    }
    mistake.model = mistake_nearest(&mistake, orders);
    if (!lines[at]) {
        stops_early(&mistake);
    } else if (at > 0 && line_is_ending(lines[at - 1])) {
        state(tutor->why, ANSWER_AFTER_ENDING);
    } else if (line_is_ending(lines[at])) {
        wrong_ending(&mistake);
    } else {
        extra_line(&mistake);
    }
}

/* The rest of an order that is written out. */
typedef struct {
    Rest rest;
    const Rubric *rubric;
    char *const *lines;
} Written;

static bool written_goes_on(Rest *rest) {
    const Written *written = (Written *)rest;
    return written->lines[departure_index(written->rubric, written->lines) + 1];
}

static bool written_has(Rest *rest, const Legal *legal, guint index) {
    const Written *written = (Written *)rest;
    g_autofree guint *tokens = rubric_tokens(written->rubric, written->lines);
    for (guint i = 0; written->lines[i]; i++) {
        if (tokens[i] == legal->tokens[index]) {
            return true;
        }
    }
    return false;
}

static const Legal *written_nearest(Rest *rest, const GPtrArray *orders) {
    const Written *written = (Written *)rest;
    g_autoptr(Likeness) likeness = likeness_new(written->rubric, written->lines);
    double tau = 0;
    return likeness_nearest(likeness, orders, &tau);
}

void explain_mistake(const Tutor *tutor, char *const *lines) {
    Written written = {{written_goes_on, written_has, written_nearest}, tutor->rubric, lines};
    explain_mistake_with(tutor, lines, &written.rest);
}
