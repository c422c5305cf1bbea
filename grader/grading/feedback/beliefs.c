#include "grading/feedback/beliefs.h"

/* Whether the answer has no order but the belief's, and lacks none that the belief would give. */
static bool sees_one_side(const Score *score, const Outcomes *outcomes) {
    for (guint i = 0; i < score->count; i++) {
        if (!g_hash_table_contains(outcomes->orders, score->attempts[i].lines)) {
            return false;
        }
    }
    for (guint i = 0; i < score->missed->len; i++) {
        const Legal *missed = score->missed->pdata[i];
        if (g_hash_table_contains(outcomes->orders, missed->lines)) {
            return false;
        }
    }
    return score->missed->len > 0;
}

static bool explains(const Score *score, const Outcomes *outcomes) {
    for (guint i = 0; i < score->count; i++) {
        const Attempt *attempt = &score->attempts[i];
        if (!attempt->is_legal && g_hash_table_contains(outcomes->orders, attempt->lines)) {
            return true;
        }
    }
    return outcomes->misconception->picks_a_side && sees_one_side(score, outcomes);
}

static int most_specific_first(const void *left, const void *right) {
    return (int)(misconception_named((*(WhatIf *const *)left)->id) -
                 misconception_named((*(WhatIf *const *)right)->id));
}

void find_misconceptions(const Rubric *rubric, const Score *score, GPtrArray *found) {
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (outcomes->misconception && explains(score, outcomes)) {
            g_ptr_array_add(found, (void *)outcomes->what_if);
        }
    }
    g_ptr_array_sort(found, most_specific_first);
}

bool belief_costs_points(const Rubric *rubric, const Outcomes *outcomes) {
    if (!outcomes->misconception) {
        return false;
    }
    guint required = 0;
    GHashTableIter orders;
    void *lines = NULL;
    g_hash_table_iter_init(&orders, outcomes->orders);
    while (g_hash_table_iter_next(&orders, &lines, NULL)) {
        const Legal *legal = rubric_find(rubric, lines);
        if (!legal && (!rubric->choices || rubric_choice(rubric, lines))) {
            return true;
        }
        required += legal && legal->is_required;
    }
    return outcomes->misconception->picks_a_side && required < rubric->required->len;
}

GPtrArray *what_ifs_with(const Rubric *rubric, WhatIfKind kind, char *const *lines) {
    GPtrArray *what_ifs = g_ptr_array_new();
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (outcomes->what_if->kind == kind && g_hash_table_contains(outcomes->orders, lines)) {
            g_ptr_array_add(what_ifs, (void *)outcomes->what_if);
        }
    }
    return what_ifs;
}
