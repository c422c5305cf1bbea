#include "grading/sample.h"

#include "grading/quality.h"

#define RACE "a|b|c\na|c|b"

static const struct {
    const char *key;
    Ask ask;
    const char *answer;
    double share;
} SHARES[] = {
    {"a|b|c|d", ASK_ONE, "a|b|c|d", 1},
    {"a|b|c|d", ASK_ONE, "a|c|b|d", 0.5 * 4 / 6},
    {"a|b|c|d", ASK_ONE, "b|c|d|a", 0},
    {"a|b|c|d", ASK_ONE, "a|b|c", 0.5 * 3 / 4},
    {"a|b|c|d", ASK_ONE, "b|a|c", 0.5 / 3 * 3 / 4},
    {"a|b|c|n: 1|d|e|f", ASK_ONE, "a|b|c|n: 2|d|e|f", 0.5 * 6 / 7},
    {"a|b|c|d", ASK_ONE, "a|b|c|d|null", 0.5 * 4 / 5},
    {"a|b|c|d", ASK_ONE, "a|b|c|d|a", 0.5 * 4 / 5},
    {"a|b|c|d", ASK_ONE, "a|b|c|d\na|c|b|d", 0.5 * 4 / 6},
    {"a|b|c|d|(crashes)", ASK_ONE, "a|b|c|d", 0.5 * 4 / 5},
    {"a|b|a|b", ASK_ONE, "a|a|b|b", 0.5 * 4 / 6},
    {"a", ASK_ONE, "(nothing)", 0},
    {"(never ends)", ASK_ONE, "(never ends)", 1},
    {RACE, ASK_ONE, RACE, 1},
    {RACE, ASK_ALL, "a|c|b\na|b|c\na|c|b", 1},
    {RACE, ASK_ALL, "a|c|b", 0.5},
    {RACE, ASK_ALL, RACE "\nb|a|c\nb|a|c", 2.0 / 3},
    {RACE, ASK_ALL, "b|a|c\na|b|c", 0.5},
    {RACE, ASK_ALL, "c|a|b\na|b|c", (1 + 0.5 / 3) / 2},
    {"a| b\na|b ||", ASK_ALL, "a|b", 1},
};

static double share_of(Sample *sample, const char *orders) {
    g_autofree char *answer = answer_of(orders);
    g_autoptr(Grade) grade = sample_grade(sample, answer);
    Verdict verdict = grade->share == 1  ? VERDICT_CORRECT
                      : grade->share > 0 ? VERDICT_PARTIAL
                                         : VERDICT_WRONG;
    ck_assert_int_eq(grade->verdict, verdict);
    return grade->share;
}

START_TEST(shares_are_as_documented) {
    g_autoptr(Sample) sample = sample_new(SHARES[_i].key);
    sample->settings->ask = SHARES[_i].ask;
    ck_assert_double_eq_tol(share_of(sample, SHARES[_i].answer), SHARES[_i].share, 1e-12);
}
END_TEST

START_TEST(orders_that_are_not_required_neither_earn_nor_cost) {
    g_autoptr(Sample) sample = sample_new(RACE "\nb|a|c");
    sample->settings->ask = ASK_ALL;
    sample->settings->required = sample_lists(RACE);
    g_ptr_array_extend_and_steal(sample->settings->also_accept, sample_lists("z|(crashes)"));
    ck_assert_double_eq(share_of(sample, RACE "\nb|a|c\nz|(crashes)"), 1);
    ck_assert_double_eq(share_of(sample, "a|b|c\nb|a|c"), 0.5);
    ck_assert_double_eq(share_of(sample, "b|a|c"), 0);
    ck_assert_uint_eq(rubric_legal_count(sample->rubric), 4);
    ck_assert_uint_eq(rubric_required_count(sample->rubric), 2);
    g_autofree char *model = rubric_model_answer(sample->rubric);
    ck_assert_str_eq(model, "a\nb\nc\nor\na\nc\nb\n");
}
END_TEST

START_TEST(a_verdict_comes_from_the_unrounded_share) {
    g_autoptr(Sample) sample = sample_new("a|b|c|d");
    sample->settings->points = 0.01;
    g_autoptr(Grade) grade = sample_grade(sample, "a\nc\nb\nd");
    ck_assert_int_eq(grade->verdict, VERDICT_PARTIAL);
    ck_assert_double_eq(grade->score, 0);
    ck_assert_double_eq(round_score(0.145), 0.15);
    ck_assert_double_eq(round_score(1.005), 1.01);
    ck_assert_double_eq(round_score(0.1249), 0.12);
}
END_TEST

START_TEST(void_gives_everyone_the_points) {
    g_autoptr(Sample) sample = sample_new("a|b");
    sample->settings->is_void = true;
    sample->settings->points = 2;
    Grade *grades[] = {sample_grade(sample, "b\na"), sample_grade(sample, "?"),
                       grade_missing(sample->settings), grade_ungraded(sample->settings, "No.")};
    for (size_t i = 0; i < G_N_ELEMENTS(grades); i++) {
        ck_assert_int_eq(grades[i]->verdict, VERDICT_CORRECT);
        ck_assert(grades[i]->score == 2 && grades[i]->max_score == 2 && !grades[i]->reason);
        grade_free(grades[i]);
    }
}
END_TEST

static void assert_refused(const Sample *sample, const char *reason) {
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rubric_new(sample->key, sample->settings, &error));
    assert_contains(error->message, reason);
}

START_TEST(some_keys_grade_nobody) {
    g_autoptr(Sample) reserved = sample_new("a| or |b");
    assert_refused(reserved, "prints the line \"or\"");
    g_autoptr(Sample) ending = sample_new("(crashes)|b");
    assert_refused(ending, "prints the line \"(crashes)\"");
    g_autoptr(Sample) sample = sample_new(RACE);
    sample->settings->ask = ASK_ALL;
    sample->settings->required = sample_lists("a|b|c\nc|b|a");
    assert_refused(sample, "order 2 of \"required\"");
    sample->key->complete = false;
    assert_refused(sample, "incomplete");
}
END_TEST

/* The definition, word for word, on orders whose lines are single letters. */

static int place_of(const char *order, int line, int copy) {
    for (int i = 0; order[i]; i++) {
        if (order[i] == line && copy-- == 0) {
            return i;
        }
    }
    return -1;
}

static double naive_tau(const char *left, const char *right) {
    int places[64][2];
    int count = 0;
    for (int line = 'a'; line <= 'z'; line++) {
        for (int copy = 0; place_of(left, line, copy) >= 0 || place_of(right, line, copy) >= 0;
             copy++, count++) {
            places[count][0] = place_of(left, line, copy);
            places[count][1] = place_of(right, line, copy);
        }
    }
    int balance = 0;
    int pairs = 0;
    int shared = 0;
    for (int i = 0; i < count; i++) {
        shared += MIN(places[i][0], places[i][1]) >= 0;
        for (int j = 0; j < i; j++) {
            bool in_both =
                MIN(MIN(places[i][0], places[i][1]), MIN(places[j][0], places[j][1])) >= 0;
            bool same_way = (places[i][0] < places[j][0]) == (places[i][1] < places[j][1]);
            balance += !in_both ? 0 : same_way ? 1 : -1;
            pairs += in_both;
        }
    }
    int longer = (int)MAX(strlen(left), strlen(right));
    return pairs > 0 ? MAX(0, (double)(balance * shared) / (pairs * longer)) : 0;
}

static double naive_earning(const char *answer, const char *order, double credit) {
    return g_str_equal(answer, order) ? 1 : credit * naive_tau(answer, order);
}

static double naive_one(const GPtrArray *answers, const GPtrArray *legal, double credit) {
    double worst = 1;
    for (guint i = 0; i < answers->len; i++) {
        double best = 0;
        for (guint j = 0; j < legal->len; j++) {
            best = MAX(best, naive_earning(answers->pdata[i], legal->pdata[j], credit));
        }
        worst = MIN(worst, best);
    }
    return worst;
}

static bool holds(GPtrArray *orders, const char *order) {
    return g_ptr_array_find_with_equal_func(orders, order, g_str_equal, NULL);
}

static double naive_all(const GPtrArray *answers, GPtrArray *legal, GPtrArray *required,
                        double credit) {
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < answers->len; i++) {
        char *answer = answers->pdata[i];
        if (!holds(left, answer) && (holds(required, answer) || !holds(legal, answer))) {
            g_ptr_array_add(left, answer);
        }
    }
    g_autoptr(GPtrArray) open = g_ptr_array_copy(required, NULL, NULL);
    double count = MAX(left->len, open->len);
    double sum = 0;
    while (left->len > 0 && open->len > 0) {
        double best = -1;
        guint best_pair = 0;
        for (guint pair = 0; pair < left->len * open->len; pair++) {
            double earning =
                naive_earning(left->pdata[pair / open->len], open->pdata[pair % open->len], credit);
            best_pair = earning > best ? pair : best_pair;
            best = MAX(best, earning);
        }
        sum += best;
        g_ptr_array_remove_index(left, best_pair / open->len);
        g_ptr_array_remove_index(open, best_pair % open->len);
    }
    return sum / count;
}

/* A few slips away from "abcdbe". It keeps its `a`, so that it is never unreadable. */
static char *random_order(GRand *random, const char *strangers) {
    GString *order = g_string_new("abcdbe");
    for (int slips = g_rand_int_range(random, 0, 4); slips > 0; slips--) {
        int from = g_rand_int_range(random, 0, (int)order->len);
        char line = order->str[from];
        int slip = line == 'a' ? 0 : g_rand_int_range(random, 0, 6);
        if (slip != 1) {
            g_string_erase(order, from, 1);
        }
        if (slip != 2) {
            line = (char)(slip == 3 ? strangers[g_rand_int_range(random, 0, 2)] : line);
            g_string_insert_c(order, g_rand_int_range(random, 0, (int)order->len + 1), line);
        }
    }
    return g_string_free(order, false);
}

static char *spell_out(const GPtrArray *orders) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < orders->len; i++) {
        for (const char *line = orders->pdata[i]; *line; line++) {
            g_string_append_printf(text, "%c%c", *line, line[1] ? '|' : '\n');
        }
    }
    return g_string_free(g_string_truncate(text, text->len - 1), false);
}

START_TEST(scores_follow_the_naive_definition) {
    g_autoptr(GRand) random = seeded_random(_i);
    for (int round = 0; round < 200; round++) {
        g_autoptr(GPtrArray) legal = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) answers = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) required = g_ptr_array_new();
        for (int i = g_rand_int_range(random, 1, 9); i > 0; i--) {
            char *order = random_order(random, "fg");
            if (!holds(required, order) && (required->len == 0 || g_rand_boolean(random))) {
                g_ptr_array_add(required, order);
            }
            g_ptr_array_add(legal, order);
        }
        for (int i = g_rand_int_range(random, 1, 7); i > 0; i--) {
            g_ptr_array_add(answers, random_order(random, "fz"));
        }
        g_autofree char *key = spell_out(legal);
        g_autofree char *answer = spell_out(answers);
        g_autofree char *listed = spell_out(required);
        g_autoptr(Sample) sample = sample_new(key);
        sample_set_source(sample, "['b'], ['c'], ['d'], ['e'], ['f'], ['z']");
        double credit = sample->settings->partial_credit = g_rand_int_range(random, 0, 5) / 4.0;
        double expected = naive_one(answers, legal, credit);
        if (round % 2) {
            sample->settings->ask = ASK_ALL;
            sample->settings->required = sample_lists(listed);
            expected = naive_all(answers, legal, required, credit);
        }
        ck_assert_double_eq_tol(share_of(sample, answer), expected, 1e-12);
    }
}
END_TEST

START_TEST(the_longest_order_is_scored_exactly) {
    g_autoptr(GString) rest = g_string_new(NULL);
    for (int i = 3; i <= MAX_ANSWER_LINES; i++) {
        g_string_append_printf(rest, "|line %d", i);
    }
    g_autofree char *key = g_strconcat("a|b", rest->str, NULL);
    g_autofree char *answer = g_strconcat("b|a", rest->str, NULL);
    g_autoptr(Sample) sample = sample_new(key);
    double pairs = MAX_ANSWER_LINES * (MAX_ANSWER_LINES - 1.0) / 2;
    ck_assert_double_eq_tol(share_of(sample, answer), 0.5 * (pairs - 2) / pairs, 1e-12);
}
END_TEST

static const struct {
    const char *key;
    bool accepts_anything;
} OPENNESS[] = {
    {"a|b\nb|a", true},
    {"a|a|b\na|b|a\nb|a|a", true},
    {"a|b|(crashes)\nb|a|(crashes)", true},
    {RACE, false},
    {"a|a", false},
    {"a|b\nb", false},
    {"a|b\nc|a", false},
};

START_TEST(review_sees_when_anything_is_accepted) {
    g_autoptr(Sample) sample = sample_new(OPENNESS[_i].key);
    ck_assert(quality_accepts_anything(sample_rubric(sample)) == OPENNESS[_i].accepts_anything);
}
END_TEST

START_TEST(review_scores_the_source_order) {
    g_autoptr(Sample) sample = sample_new("a|c|b|d");
    g_free(sample->key->source);
    sample->key->source = g_strdup("log('a'); later('b');\nlog('c');\nlater('d');");
    ck_assert_double_eq_tol(quality_source_order_share(sample_rubric(sample)), 0.5 * 4 / 6, 1e-12);
    g_autoptr(Sample) untold = sample_new("a|b");
    ck_assert_double_lt(quality_source_order_share(sample_rubric(untold)), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, shares_are_as_documented, 0, G_N_ELEMENTS(SHARES));
    tcase_add_test(tests, orders_that_are_not_required_neither_earn_nor_cost);
    tcase_add_test(tests, a_verdict_comes_from_the_unrounded_share);
    tcase_add_test(tests, void_gives_everyone_the_points);
    tcase_add_test(tests, some_keys_grade_nobody);
    tcase_add_loop_test(tests, scores_follow_the_naive_definition, 0, 10);
    tcase_add_test(tests, the_longest_order_is_scored_exactly);
    tcase_add_loop_test(tests, review_sees_when_anything_is_accepted, 0, G_N_ELEMENTS(OPENNESS));
    tcase_add_test(tests, review_scores_the_source_order);
}
