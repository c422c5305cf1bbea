#include "grading/feedback/beliefs.h"

/* These two beliefs yield only legal orders. Any other may yield a legal one by chance, and that
 * is no evidence for it. */
static bool picks_a_side(const WhatIf *what_if) {
    return g_str_equal(what_if->id, "timeout-always-first") ||
           g_str_equal(what_if->id, "immediate-always-first");
}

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
    return picks_a_side(outcomes->what_if) && sees_one_side(score, outcomes);
}

void find_misconceptions(const Rubric *rubric, const Score *score, GPtrArray *found) {
    for (guint i = 0; i < rubric->outcomes->len; i++) {
        const Outcomes *outcomes = &g_array_index(rubric->outcomes, Outcomes, i);
        if (outcomes->what_if->kind == WHAT_IF_WRONG_RULE && explains(score, outcomes)) {
            g_ptr_array_add(found, (void *)outcomes->what_if);
        }
    }
}

bool belief_costs_points(const Rubric *rubric, const Outcomes *outcomes) {
    if (outcomes->what_if->kind != WHAT_IF_WRONG_RULE) {
        return false;
    }
    guint required = 0;
    GHashTableIter orders;
    void *lines = NULL;
    g_hash_table_iter_init(&orders, outcomes->orders);
    while (g_hash_table_iter_next(&orders, &lines, NULL)) {
        const Legal *legal = rubric_find(rubric, lines);
        if (!legal) {
            return true;
        }
        required += legal->is_required;
    }
    return picks_a_side(outcomes->what_if) && required < rubric->required->len;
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
