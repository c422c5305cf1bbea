/* A line that comes too soon: which other line must be printed first, and why. */
#include "grading/feedback/mistake.h"

/* The first few lines of the model that all of `orders` have before its line `late`, as an array of
 * indices into the model. */
static GArray *find_blockers(const Mistake *mistake, const GPtrArray *orders, const Legal *model,
                             guint late) {
    enum { MOST_BLOCKERS = 6 };
    g_autofree guint *counts = g_new0(guint, mistake->tutor->rubric->token_count);
    for (guint i = 0; i < orders->len; i++) {
        const Legal *legal = orders->pdata[i];
        for (guint j = mistake->at; legal->tokens[j] != model->tokens[late]; j++) {
            counts[legal->tokens[j]]++;
        }
    }
    GArray *blockers = g_array_new(false, false, sizeof(guint));
    for (guint early = mistake->at; early < late && blockers->len < MOST_BLOCKERS; early++) {
        if (counts[model->tokens[early]] == orders->len) {
            g_array_append_val(blockers, early);
        }
    }
    return blockers;
}

/* Whether no legal order has these two lines the other way round, in any of their copies. */
static bool always_precedes(const Rubric *rubric, const char *early, const char *late) {
    for (guint i = 0; i < rubric->legal->len; i++) {
        bool has_late = false;
        for (char **line = ((const Legal *)rubric->legal->pdata[i])->lines; *line; line++) {
            has_late |= g_str_equal(*line, late);
            if (has_late && g_str_equal(*line, early)) {
                return false;
            }
        }
    }
    return true;
}

/* Why a line of the model comes before the student's. Owns its cause. */
typedef struct {
    guint early;
    Explanation *cause; // may be empty
    bool is_common;     // the first few of the other orders have the same cause
} Reason;

/* The caller unrefs it. */
static Explanation *find_cause(const Mistake *mistake, const Legal *legal, guint early,
                               guint late) {
    Explanation *cause = explanation_new();
    Story story = story_of(mistake->tutor, legal);
    if (legal_has_origin(legal, late)) {
        int agreed = mistake->at > 0 ? legal->origins[mistake->at - 1].step : 0;
        explain_precedence(&story, legal->origins[early], legal->origins[late], agreed, cause);
    }
    return cause;
}

static Reason find_reason(const Mistake *mistake, const GPtrArray *orders, const Legal *model,
                          guint early, guint late) {
    enum { MOST_ORDERS = 8 };
    guint at = mistake->at;
    Reason reason = {early, find_cause(mistake, model, early, late), false};
    reason.is_common = reason.cause->len > 0;
    for (guint i = 0; i < MIN(orders->len, MOST_ORDERS) && reason.is_common; i++) {
        const Legal *legal = orders->pdata[i];
        if (legal != model && legal->trace) {
            g_autoptr(Explanation) own =
                find_cause(mistake, legal, legal_index_of(legal, model->tokens[early], at),
                           legal_index_of(legal, model->tokens[late], at));
            reason.is_common = explanation_equal(own, reason.cause);
        }
    }
    return reason;
}

static void state_reason(const Mistake *mistake, const Legal *model, Reason reason, guint late) {
    Explanation *why = mistake->tutor->why;
    Argument soon = a_quote(model->lines[late]);
    Argument first = a_quote(model->lines[reason.early]);
    bool is_always = always_precedes(mistake->tutor->rubric, first.text, soon.text);
    if (reason.cause->len > 0 && !reason.is_common) {
        state(why, is_always ? ANSWER_NEVER_BEFORE : ANSWER_NEVER_BEFORE_HERE, soon, first);
        state(why, ANSWER_NEAREST_RUN);
    } else {
        state(why, is_always ? ANSWER_NOT_BEFORE : ANSWER_NOT_BEFORE_HERE, soon, first);
    }
    because_of(why, reason.cause);
    if (reason.cause->len == 0 && legal_has_origin(model, late)) {
        Argument waiting = mistake_printer(mistake, model, late);
        Argument awaited = mistake_printer(mistake, model, reason.early);
        if (argument_equal(waiting, awaited)) {
            waiting.is_one_of_two = true;
            awaited = a_noun(NOUN_THE_OTHER);
        }
        because(why);
        state(why, ANSWER_WAITS_FOR, waiting, awaited);
    }
}

/* Of the lines that must come first, the one with the surest cause. */
static Reason best_reason(const Mistake *mistake, const GPtrArray *orders, const Legal *model,
                          const GArray *blockers, guint late) {
    Reason best = find_reason(mistake, orders, model, g_array_index(blockers, guint, 0), late);
    for (guint i = 1; i < blockers->len && !best.is_common; i++) {
        guint early = g_array_index(blockers, guint, i);
        Reason other = find_reason(mistake, orders, model, early, late);
        bool is_better = (other.is_common || (other.cause->len > 0 && best.cause->len == 0)) &&
                         mistake_has(mistake, model, early);
        g_array_unref(is_better ? best.cause : other.cause);
        best = is_better ? other : best;
    }
    return best;
}

void explain_too_soon(const Mistake *mistake, const GPtrArray *orders) {
    Explanation *why = mistake->tutor->why;
    const Legal *model = mistake_nearest(mistake, orders);
    guint late = legal_index_of(model, mistake->tokens[mistake->at], mistake->at);
    g_autoptr(GArray) blockers = find_blockers(mistake, orders, model, late);
    guint first = blockers->len > 0 ? g_array_index(blockers, guint, 0) : mistake->at;
    if (!mistake_has(mistake, model, first)) {
        state(why, ANSWER_LINE_MISSING, a_quote(model->lines[late]));
        because(why);
        mistake_state_printing(mistake, PRINTS_BEFORE_LINE, model, first);
    } else if (blockers->len == 0) {
        state(why, ANSWER_NOT_YET, a_quote(model->lines[late]), a_quote(model->lines[first]));
        if (legal_has_origin(model, late)) {
            Story story = story_of(mistake->tutor, model);
            explain_wait_for_thread(&story, model->origins[first], model->origins[late], why);
        }
    } else {
        Reason reason = best_reason(mistake, orders, model, blockers, late);
        state_reason(mistake, model, reason, late);
        g_array_unref(reason.cause);
    }
}
