#include "grading/feedback/feedback.h"

#include "grading/choices.h"
#include "grading/feedback/beliefs.h"
#include "grading/feedback/tutor.h"

static void state_which_order(const Tutor *tutor, const Score *score) {
    guint illegal = 0;
    for (guint i = 0; i < score->count; i++) {
        illegal += !score->attempts[i].is_legal;
    }
    Argument worst = a_number(score->worst + 1);
    if (illegal > 1) {
        state(tutor->why, ANSWER_ORDERS_ILLEGAL, a_number(illegal - 1), worst,
              a_number(score->count));
    } else {
        state(tutor->why, ANSWER_ORDER_ILLEGAL, worst, a_number(score->count));
    }
    if (tutor->rubric->settings->ask == ASK_ONE) {
        state(tutor->why, ANSWER_WORST_COUNTS);
    }
    end_paragraph(tutor->why);
}

/* The one that is then explained comes last. */
static void state_wrong_ticks(const Tutor *tutor, const Score *score) {
    for (guint n = 1; n <= score->count; n++) {
        const Attempt *attempt = &score->attempts[(score->worst + n) % score->count];
        if (!attempt->is_legal) {
            state(tutor->why, n < score->count ? CHOICE_IMPOSSIBLE : CHOICE_EXPLAINED,
                  a_text(rubric_choice(tutor->rubric, attempt->lines)->label));
        }
    }
}

static void state_other_versions(const Tutor *tutor, char *const *lines) {
    static const Sentence BY_COUNT[] = {ANSWER_ON_ONE_VERSION, ANSWER_ON_TWO_VERSIONS,
                                        ANSWER_ON_THREE_VERSIONS};
    g_autoptr(GPtrArray) versions = what_ifs_with(tutor->rubric, WHAT_IF_NODE_VERSION, lines);
    Statement statement = {.arguments = {a_number(tutor->rubric->key->node_version)},
                           .link = THEN_PARAGRAPH};
    for (guint i = 0; i < MIN(versions->len, G_N_ELEMENTS(BY_COUNT)); i++) {
        statement.sentence = BY_COUNT[i];
        statement.arguments[i + 1] = a_number(((const WhatIf *)versions->pdata[i])->number);
    }
    if (versions->len > 0) {
        explanation_add(tutor->why, &statement);
    }
}

static void state_stall(const Tutor *tutor, char *const *lines) {
    g_autoptr(GPtrArray) stalls = what_ifs_with(tutor->rubric, WHAT_IF_STALL, lines);
    int least = G_MAXINT;
    for (guint i = 0; i < stalls->len; i++) {
        least = MIN(least, ((const WhatIf *)stalls->pdata[i])->number);
    }
    if (stalls->len > 0) {
        state(tutor->why, ANSWER_NEEDS_STALL, a_number(least),
              a_number(tutor->rubric->key->lag_ms));
        end_paragraph(tutor->why);
    }
}

void explain_circumstances(const Tutor *tutor, char *const *lines) {
    state_other_versions(tutor, lines);
    state_stall(tutor, lines);
}

static void state_misconceptions(Explanation *why, const GPtrArray *misconceptions) {
    enum { MOST_NAMED = 3 };
    for (guint i = 0; i < MIN(misconceptions->len, MOST_NAMED); i++) {
        const char *id = ((const WhatIf *)misconceptions->pdata[i])->id;
        state(why, i == 0 ? ANSWER_FITS_BELIEF : ANSWER_ALSO_FITS_BELIEF,
              {.noun = NOUN_BELIEF, .text = id}, {.noun = NOUN_CORRECTION, .text = id});
        end_paragraph(why);
    }
}

Explanation *explain_score(const Rubric *rubric, const Score *score,
                           const GPtrArray *misconceptions, FeedbackLevel level) {
    Tutor tutor = {rubric, level == FEEDBACK_FULL, explanation_new()};
    if (level < FEEDBACK_HINT || score->share == 1) {
        return tutor.why;
    }
    const Attempt *worst = &score->attempts[score->worst];
    if (!worst->is_legal) {
        if (rubric->choices) {
            state_wrong_ticks(&tutor, score);
        } else if (score->count > 1) {
            state_which_order(&tutor, score);
        }
        explain_mistake(&tutor, worst->lines);
        end_paragraph(tutor.why);
        explain_circumstances(&tutor, worst->lines);
    }
    if (score->missed->len > 0 && rubric->required->len + worst->is_legal > 1) {
        explain_missed(&tutor, score);
        end_paragraph(tutor.why);
    }
    state_misconceptions(tutor.why, misconceptions);
    return tutor.why;
}

char *write_feedback(const Rubric *rubric, const Score *score, const GPtrArray *misconceptions,
                     FeedbackLevel level) {
    if (rubric->settings->is_void) {
        return g_strdup(FEEDBACK_VOID);
    }
    g_autoptr(Explanation) why = explain_score(rubric, score, misconceptions, level);
    return explanation_text(why);
}
