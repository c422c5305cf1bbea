/* The parts that keep a large class in little memory, against the plain way of doing the same. */
#include "grading/mistakes.h"
#include "report/text.h"
#include "support/support.h"

START_TEST(the_commonest_mistakes_are_those_of_a_full_count) {
    enum { KINDS = 30 };
    g_autoptr(GRand) random = seeded_random(_i);
    MistakeTally *tally = mistake_tally_new();
    int counts[KINDS] = {0};
    int first_seen[KINDS] = {0};
    for (int turn = 0, turns = g_rand_int_range(random, 1, 200); turn < turns; turn++) {
        int kind = g_rand_int_range(random, 0, KINDS);
        first_seen[kind] = counts[kind]++ == 0 ? turn : first_seen[kind];
        g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        g_autoptr(GPtrArray) none = g_ptr_array_new();
        g_ptr_array_add(orders, g_strdupv((char *[]){score_text(kind).text, NULL}));
        mistake_tally_add(tally, NULL, &(Grade){.read_as = orders, .misconceptions = none});
    }
    g_autoptr(GPtrArray) commonest = mistake_tally_commonest(tally);
    for (guint rank = 0; rank < COMMON_MISTAKES; rank++) {
        int best = 0;
        for (int kind = 1; kind < KINDS; kind++) {
            if (counts[kind] > counts[best] ||
                (counts[kind] == counts[best] && first_seen[kind] < first_seen[best])) {
                best = kind;
            }
        }
        ck_assert_int_eq(rank<commonest->len, counts[best]> 0);
        if (rank < commonest->len) {
            const Mistake *mistake = commonest->pdata[rank];
            g_autofree char *text = orders_text(mistake->read_as);
            ScoreText expected = score_text(best);
            ck_assert_str_eq(text, expected.text);
            ck_assert_int_eq(mistake->students, counts[best]);
        }
        counts[best] = 0;
    }
    mistake_tally_free(tally);
}
END_TEST

START_TEST(scores_are_written_plainly) {
    static const struct {
        double score;
        const char *text;
    } CASES[] = {{0, "0"},       {100, "100"},       {1.5, "1.5"}, {0.07, "0.07"},
                 {-0.5, "-0.5"}, {0.1 + 0.2, "0.3"}, {-1e-9, "0"}, {1234567.89, "1234567.89"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        ScoreText text = score_text(CASES[i].score);
        ck_assert_str_eq(text.text, CASES[i].text);
    }
    ck_assert_int_eq(score_percent(999, 1000), 99);
    ck_assert_int_eq(score_percent(1, 1000), 1);
    ck_assert_int_eq(score_percent(0, 0), 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_commonest_mistakes_are_those_of_a_full_count, 0, 50);
    tcase_add_test(tests, scores_are_written_plainly);
}
