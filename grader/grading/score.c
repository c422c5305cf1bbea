#include "grading/score.h"

#include "grading/likeness.h"
#include "grading/which.h"
#include "key/lines.h"

#include <stdlib.h>

/* An illegal attempt beside a required order that was missed, by their indices. */
typedef struct {
    double tau;
    guint attempt, order;
} Pair;

static Attempt judge(const Rubric *rubric, char *const *lines) {
    const Legal *legal = rubric_find(rubric, lines);
    if (legal) {
        return (Attempt){lines, legal, true, 1};
    }
    g_autoptr(Likeness) likeness = likeness_new(rubric, lines);
    double tau = 0;
    const Legal *nearest = likeness_nearest(likeness, rubric->legal, &tau);
    return (Attempt){lines, nearest, false, rubric->settings->partial_credit * MAX(tau, 0)};
}

static int best_first(const void *left_pair, const void *right_pair) {
    const Pair *left = left_pair;
    const Pair *right = right_pair;
    if (left->tau != right->tau) {
        return left->tau > right->tau ? -1 : 1;
    }
    if (left->attempt != right->attempt) {
        return left->attempt < right->attempt ? -1 : 1;
    }
    return (left->order > right->order) - (left->order < right->order);
}

/* Adds the pairs that earn something. The other attempts can take only one order each, so no more
 * of the best pairs are kept than there are attempts. */
static void add_pairs(GArray *pairs, const Rubric *rubric, const GPtrArray *illegal, guint attempt,
                      const GPtrArray *missed) {
    g_autoptr(Likeness) likeness = likeness_new(rubric, illegal->pdata[attempt]);
    guint start = pairs->len;
    for (guint order = 0; order < missed->len; order++) {
        Pair pair = {likeness_to(likeness, missed->pdata[order]), attempt, order};
        if (pair.tau > 0) {
            g_array_append_val(pairs, pair);
        }
    }
    if (pairs->len - start > illegal->len) {
        qsort(&g_array_index(pairs, Pair, start), pairs->len - start, sizeof(Pair), best_first);
        g_array_set_size(pairs, start + illegal->len);
    }
}

/* The sum of tau when illegal attempts are paired with missed orders, the best pair first. */
static double pair_up(const Rubric *rubric, const GPtrArray *illegal, const GPtrArray *missed) {
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    for (guint attempt = 0; attempt < illegal->len; attempt++) {
        add_pairs(pairs, rubric, illegal, attempt, missed);
    }
    g_array_sort(pairs, best_first);

    g_autofree bool *attempt_taken = g_new0(bool, illegal->len);
    g_autofree bool *order_taken = g_new0(bool, missed->len);
    double sum = 0;
    for (guint i = 0; i < pairs->len; i++) {
        Pair pair = g_array_index(pairs, Pair, i);
        if (!attempt_taken[pair.attempt] && !order_taken[pair.order]) {
            attempt_taken[pair.attempt] = order_taken[pair.order] = true;
            sum += pair.tau;
        }
    }
    return sum;
}

/* A required order that was given pairs with itself before any other pair is made. */
static double share_of_several(const Rubric *rubric, Score *score) {
    g_autoptr(GHashTable) given = lines_table_new(NULL);
    g_autoptr(GPtrArray) illegal = g_ptr_array_new();
    for (guint i = 0; i < score->count; i++) {
        const Attempt *attempt = &score->attempts[i];
        if (g_hash_table_add(given, (void *)attempt->lines) && !attempt->is_legal) {
            g_ptr_array_add(illegal, (void *)attempt->lines);
        }
    }
    for (guint i = 0; i < rubric->required->len; i++) {
        Legal *legal = rubric->required->pdata[i];
        if (!g_hash_table_contains(given, legal->lines)) {
            g_ptr_array_add(score->missed, legal);
        }
    }
    guint found = rubric->required->len - score->missed->len;
    if (rubric->choices) {
        return which_share(rubric, found, illegal->len);
    }
    double earned =
        found + rubric->settings->partial_credit * pair_up(rubric, illegal, score->missed);
    return earned / MAX(found + illegal->len, rubric->required->len);
}

Score *score_new(const Rubric *rubric, const GPtrArray *orders) {
    Score *score = g_new(Score, 1);
    *score = (Score){
        .attempts = g_new(Attempt, orders->len), .count = orders->len, .missed = g_ptr_array_new()};
    for (guint i = 0; i < orders->len; i++) {
        score->attempts[i] = judge(rubric, orders->pdata[i]);
        // An illegal order always earns less than 1.
        if (score->attempts[i].earns < score->attempts[score->worst].earns) {
            score->worst = i;
        }
    }
    score->share = rubric->required->len > 0 ? share_of_several(rubric, score)
                                             : score->attempts[score->worst].earns;
    return score;
}

void score_free(Score *score) {
    if (score) {
        g_free(score->attempts);
        g_ptr_array_unref(score->missed);
        g_free(score);
    }
}
