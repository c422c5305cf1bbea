#include "grading/own_variant.h"

#include "base/translate.h"

GPtrArray *hands_of(const Quiz *quiz, const Submission *submission) {
    const Deal *deal = quiz->deals[TO_STUDENTS];
    GPtrArray *hands = g_ptr_array_new();
    for (const char *const *id = submission->ids; deal->hands->len > 0 && id && *id; id++) {
        Hand *hand = deal_find(deal, *id);
        bool is_namesake = hand && submission->who->case_matters &&
                           submission->who->roster_row < 0 && !g_str_equal(hand->holder, *id);
        if (hand && !is_namesake) {
            g_ptr_array_add(hands, hand);
        }
    }
    return hands;
}

static bool is_dealt(const Deal *deal, const Question *exercise) {
    for (guint i = 0; i < deal->hands->len; i++) {
        if (((const Hand *)deal->hands->pdata[i])->variants[exercise->number]) {
            return true;
        }
    }
    return false;
}

static char *why_none(const Quiz *quiz, const Question *exercise) {
    bool on_papers = is_dealt(quiz->deals[TO_PAPERS], exercise);
    if (is_dealt(quiz->deals[TO_STUDENTS], exercise)) {
        return g_strdup(_("The variant is not known: assigned.csv has none under this student's "
                          "id. Grade with the --roster of the handout, or add a row."));
    }
    return g_strdup(
        on_papers ? _("The answer does not say which paper it is for. Begin the file with a line "
                      "such as \"Paper: A\", or give the response sheet a column \"Paper\".")
                  : _("The exercise has variants, and there is no record of who has which. Put "
                      "back the assigned.csv or papers.csv that `loopgrade handout` wrote."));
}

static const char *dealt_to_student(const Question *exercise, const Submission *submission,
                                    const GPtrArray *hands, char **doubt) {
    const char *dealt = NULL;
    for (guint i = 0; i < hands->len; i++) {
        const char *variant = ((const Hand *)hands->pdata[i])->variants[exercise->number];
        if (variant && submission->is_shared) {
            *doubt = g_strdup(_("The work is a group's, and each member was dealt a variant. It "
                                "is not known which of them it answers."));
            return NULL;
        }
        if (variant && dealt && !g_str_equal(variant, dealt)) {
            *doubt = g_strdup(_("assigned.csv gives this student two variants, under two ids. "
                                "Keep only the row of the one that was handed out."));
            return NULL;
        }
        dealt = variant ? variant : dealt;
    }
    return dealt;
}

/* NULL, with no doubt, if nothing gives the student a variant. */
static const char *variant_name(const Quiz *quiz, const Question *exercise,
                                const Submission *submission, const GPtrArray *hands,
                                char **doubt) {
    const char *dealt = dealt_to_student(exercise, submission, hands, doubt);
    const char *paper = submission->responses[exercise->number].paper;
    if (*doubt || !paper || !is_dealt(quiz->deals[TO_PAPERS], exercise)) {
        return dealt;
    }
    const Hand *hand = deal_find(quiz->deals[TO_PAPERS], paper);
    const char *printed = hand ? hand->variants[exercise->number] : NULL;
    if (!printed) {
        *doubt = g_strdup_printf(_("The answer names the paper \"%s\", and no such paper has this "
                                   "exercise. Give the letter at the top of the sheet."),
                                 paper);
    } else if (dealt && !g_str_equal(dealt, printed)) {
        *doubt = g_strdup_printf(_("The answer names paper %s, but assigned.csv gives this student "
                                   "another variant. Remove whichever is wrong."),
                                 hand->holder);
    }
    return *doubt ? NULL : printed;
}

const Question *own_variant(const Quiz *quiz, const Question *exercise,
                            const Submission *submission, const GPtrArray *hands, char **doubt) {
    const char *name = variant_name(quiz, exercise, submission, hands, doubt);
    if (!name) {
        if (!*doubt && exercise->variants) {
            *doubt = why_none(quiz, exercise);
        }
        return *doubt ? NULL : exercise;
    }
    const Question *variant = question_variant(exercise, name);
    if (!variant) {
        *doubt = g_strdup_printf(_("The variant %s was handed out, and is no longer in the course. "
                                   "Put its folder back."),
                                 name);
    } else if (!variant->rubric && !variant->code) {
        *doubt = g_strdup_printf(_("The variant %1$s cannot be marked: %2$s"), name,
                                 variant->problem ? variant->problem : "");
    }
    return *doubt ? NULL : variant;
}
