#include "grading/feedback/feedback.h"

#include "base/layout.h"
#include "grading/feedback/beliefs.h"
#include "grading/feedback/tutor.h"

static void add_paragraph(GString *text, const char *paragraph) {
    if (paragraph) {
        g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", paragraph);
    }
}

static const char *say_which_order(const Tutor *tutor, const Score *score) {
    guint illegal = 0;
    for (guint i = 0; i < score->count; i++) {
        illegal += !score->attempts[i].is_legal;
    }
    const char *which =
        phrase(tutor->pool, "Order %u of your %u is not possible", score->worst + 1, score->count);
    if (illegal > 1) {
        which = phrase(tutor->pool, "%s, nor %s %u other%s", which, illegal > 2 ? "are" : "is",
                       illegal - 1, plural(illegal - 1));
    }
    return phrase(tutor->pool, "%s.%s", which,
                  tutor->rubric->settings->ask == ASK_ONE
                      ? " One order was asked for, so the worst one counts."
                      : "");
}

static const char *say_other_versions(const Tutor *tutor, char *const *lines) {
    g_autoptr(GPtrArray) what_ifs = what_ifs_with(tutor->rubric, WHAT_IF_NODE_VERSION, lines);
    const char *versions = "";
    for (guint i = 0; i < what_ifs->len; i++) {
        const WhatIf *what_if = what_ifs->pdata[i];
        const char *joint = i == 0 ? "" : i + 1 < what_ifs->len ? ", " : " and ";
        versions = phrase(tutor->pool, "%s%sNode %d", versions, joint, what_if->number);
    }
    return what_ifs->len == 0
               ? NULL
               : phrase(tutor->pool,
                        "Your order is possible on %s, but this exercise is about Node %d.",
                        versions, tutor->rubric->key->node_version);
}

static const char *say_stall(const Tutor *tutor, char *const *lines) {
    g_autoptr(GPtrArray) what_ifs = what_ifs_with(tutor->rubric, WHAT_IF_STALL, lines);
    int least = G_MAXINT;
    for (guint i = 0; i < what_ifs->len; i++) {
        least = MIN(least, ((const WhatIf *)what_ifs->pdata[i])->number);
    }
    return what_ifs->len == 0
               ? NULL
               : phrase(tutor->pool,
                        "Node can print your order after a stall of %d ms, as on a busy machine. "
                        "This exercise counts only stalls of up to %d ms.",
                        least, tutor->rubric->key->lag_ms);
}

/* The beliefs that a callback runs at once fit many answers by chance, so they come last. */
static bool is_broad(const WhatIf *what_if) {
    return g_str_equal(what_if->id, "source-order") || g_str_has_suffix(what_if->id, "-sync");
}

static int narrower_first(const void *left, const void *right) {
    return is_broad(*(WhatIf *const *)left) - is_broad(*(WhatIf *const *)right);
}

static void add_misconceptions(GString *text, const Tutor *tutor, const GPtrArray *misconceptions) {
    enum { MOST_NAMED = 3 };
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)misconceptions, NULL, NULL);
    g_ptr_array_sort(sorted, narrower_first);
    for (guint i = 0; i < MIN(sorted->len, MOST_NAMED); i++) {
        const WhatIf *what_if = sorted->pdata[i];
        add_paragraph(text,
                      phrase(tutor->pool, "%s: “%s” In fact: %s",
                             i == 0 ? "Your answer fits a common misconception" : "It also fits",
                             what_if->belief, what_if->correction));
    }
}

char *write_feedback(const Rubric *rubric, const Score *score, const GPtrArray *misconceptions,
                     FeedbackLevel level) {
    if (rubric->settings->is_void) {
        return g_strdup(FEEDBACK_VOID);
    }
    if (level < FEEDBACK_HINT || score->share == 1) {
        return g_strdup("");
    }
    g_autoptr(Phrases) pool = phrases_new();
    Tutor tutor = {rubric, pool, level == FEEDBACK_FULL};
    GString *text = g_string_new(NULL);
    const Attempt *worst = &score->attempts[score->worst];
    if (!worst->is_legal) {
        if (score->count > 1) {
            add_paragraph(text, say_which_order(&tutor, score));
        }
        add_paragraph(text, explain_mistake(&tutor, worst->lines));
        add_paragraph(text, say_other_versions(&tutor, worst->lines));
        add_paragraph(text, say_stall(&tutor, worst->lines));
    }
    if (score->missed->len > 0 && rubric->required->len + worst->is_legal > 1) {
        add_paragraph(text, explain_missed(&tutor, score));
    }
    add_misconceptions(text, &tutor, misconceptions);
    return g_string_free(text, false);
}
