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

/* Why a line of the model comes before the student's. */
typedef struct {
    guint early;
    const char *cause; // may be NULL
    bool is_common;    // the first few of the other orders have the same cause
} Reason;

static Reason find_reason(const Mistake *mistake, const GPtrArray *orders, const Legal *model,
                          guint early, guint late) {
    enum { MOST_ORDERS = 8 };
    const Tutor *tutor = mistake->tutor;
    guint at = mistake->at;
    Reason reason = {early, explain_precedence(tutor, model, at, early, late), false};
    reason.is_common = reason.cause;
    for (guint i = 0; i < MIN(orders->len, MOST_ORDERS) && reason.is_common; i++) {
        const Legal *legal = orders->pdata[i];
        if (legal != model && legal->trace) {
            const char *own = explain_precedence(tutor, legal, at,
                                                 legal_index_of(legal, model->tokens[early], at),
                                                 legal_index_of(legal, model->tokens[late], at));
            reason.is_common = g_strcmp0(own, reason.cause) == 0;
        }
    }
    return reason;
}

static const char *say_reason(const Mistake *mistake, const Legal *model, Reason reason,
                              guint late) {
    const Tutor *tutor = mistake->tutor;
    bool is_always = always_precedes(tutor->rubric, model->lines[reason.early], model->lines[late]);
    const char *claim =
        phrase(tutor->pool, "%s%s cannot come before %s", is_always ? "" : "At this point ",
               mistake_quote(mistake, model->lines[late]),
               mistake_quote(mistake, model->lines[reason.early]));
    if (reason.cause) {
        return phrase(tutor->pool, "%s%s %s.", claim,
                      reason.is_common ? ":"
                                       : ", whatever the timing. In the run nearest to yours,",
                      reason.cause);
    }
    const char *first = name_printer(tutor, model, reason.early);
    const char *second = name_printer(tutor, model, late);
    return first && second
               ? phrase(tutor->pool,
                        "%s: whatever the timing, %s does not get to print it until %s has run.",
                        claim, second, first)
               : phrase(tutor->pool, "%s.", claim);
}

const char *explain_too_soon(const Mistake *mistake, const GPtrArray *orders) {
    const Tutor *tutor = mistake->tutor;
    const Legal *model = mistake_nearest(mistake, orders);
    guint late = legal_index_of(model, mistake->tokens[mistake->at], mistake->at);
    g_autoptr(GArray) blockers = find_blockers(mistake, orders, model, late);
    guint first = blockers->len > 0 ? g_array_index(blockers, guint, 0) : mistake->at;
    const char *line = mistake_quote(mistake, model->lines[late]);
    if (!mistake_has(mistake, model->tokens[first])) {
        return phrase(tutor->pool, "A line is missing before %s: first %s.", line,
                      mistake_say_printing(mistake, model, first, "something"));
    }
    if (blockers->len == 0) {
        return phrase(tutor->pool,
                      "%s cannot come yet. Timing decides what comes first, but it is always "
                      "another line, such as %s.",
                      line, mistake_quote(mistake, model->lines[first]));
    }
    Reason best = find_reason(mistake, orders, model, first, late);
    for (guint i = 1; i < blockers->len && !best.is_common; i++) {
        guint early = g_array_index(blockers, guint, i);
        Reason other = find_reason(mistake, orders, model, early, late);
        if (mistake_has(mistake, model->tokens[early]) &&
            (other.is_common || (other.cause && !best.cause))) {
            best = other;
        }
    }
    return say_reason(mistake, model, best, late);
}
