/* Feedback that needs no trace. causes_test.c has the rest, on real keys. */
#include "grading/sample.h"

#include "grading/quality.h"

static Grade *grade_orders(Sample *sample, const char *orders, FeedbackLevel level) {
    g_autofree char *answer = answer_of(orders);
    return sample_grade_at(sample, answer, level);
}

static char *named_by(Sample *sample, const char *orders) {
    g_autoptr(Grade) grade = grade_orders(sample, orders, FEEDBACK_HINT);
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < grade->misconceptions->len; i++) {
        g_string_append_printf(ids, "%s;", ((WhatIf *)grade->misconceptions->pdata[i])->id);
    }
    return g_string_free(ids, false);
}

static void assert_named(Sample *sample, const char *orders, const char *expected) {
    g_autofree char *ids = named_by(sample, orders);
    ck_assert_str_eq(ids, expected);
}

static const struct {
    const char *key, *answer, *feedback;
} MISTAKES[] = {
    {"a|b|c", "a|c|b", "Your first line is right. `c` cannot come before `b`."},
    {"a|b|c|d\nb|a|d|c", "a|b|d|c", "lines are right. At this point `d` cannot come before `c`."},
    {"a|c|b\nb|c|a", "c|a|b", "`c` cannot come yet. Timing decides what comes first"},
    {"a|b|c", "a|c", "A line is missing before `c`: first the program prints `b`."},
    {"a|b|c", "a|b", "Output is missing at the end: the program prints `c`."},
    {"a|b", "a|null|b", "`null` is never printed."},
    {"a|n: 1", "a|n: 2", "`n: 2` is never printed. At this point the program prints `n: 1`."},
    {"a|b", "a|a|b", "`a` is printed only once."},
    {"a|b\nb|x", "a|x", "`x` cannot be printed after the lines before it."},
    {"a|(crashes)", "a", "Write `(crashes)` as the last line."},
    {"a", "a|(never ends)", "`(never ends)` is the wrong ending. The program ends normally."},
    {"a|(crashes)", "a|(never ends)", "is the wrong ending. The program crashes"},
    {"a|b|(crashes)", "a|(crashes)", "`(crashes)` cannot come here: first the program prints `b`."},
    {"a|(crashes)", "(crashes)|a", "can only be the last line"},
    {"a|b", "a|b\nb|a", "Order 2 of your 2 is not possible. One order was asked for"},
};

START_TEST(the_first_mistake_is_named) {
    g_autoptr(Sample) sample = sample_new(MISTAKES[_i].key);
    g_autoptr(Grade) grade = grade_orders(sample, MISTAKES[_i].answer, FEEDBACK_FULL);
    assert_contains(grade->feedback, MISTAKES[_i].feedback);
}
END_TEST

START_TEST(a_comparison_points_at_the_mistake) {
    g_autoptr(Sample) sample = sample_new("a|e|d|c|b\nb|a|c|d|e");
    g_autoptr(Grade) grade = grade_orders(sample, "b|a|c|d|e\na|b|c|d|e", FEEDBACK_FULL);
    ck_assert_uint_eq(grade->discussed, 1);
    ck_assert_int_eq(grade->comparisons[0].first_wrong, -1);
    Comparison wrong = grade->comparisons[1];
    ck_assert(wrong.key_order == 1 && wrong.first_wrong == 1 && wrong.first_differs == 0);
    ck_assert_str_eq(wrong.nearest[0], "b");
}
END_TEST

START_TEST(other_versions_and_stalls_are_mentioned) {
    g_autoptr(Sample) sample = sample_new("a|b|c");
    key_add_what_if(sample->key, WHAT_IF_NODE_VERSION, sample_orders("b|a|c"))->number = 20;
    key_add_what_if(sample->key, WHAT_IF_NODE_VERSION, sample_orders("b|a|c"))->number = 26;
    key_add_what_if(sample->key, WHAT_IF_STALL, sample_orders("a|c|b"))->number = 7;
    g_autoptr(Grade) version = grade_orders(sample, "b|a|c", FEEDBACK_HINT);
    assert_contains(version->feedback,
                    "on Node 20 and Node 26, but this exercise is about Node 24");
    assert_lacks(version->feedback, "stall");
    g_autoptr(Grade) stall = grade_orders(sample, "a|c|b", FEEDBACK_HINT);
    assert_contains(stall->feedback, "after a stall of 7 ms");
    assert_lacks(stall->feedback, "Node 26");
}
END_TEST

static Sample *race_with_beliefs(Ask ask) {
    Sample *sample = sample_new("m|i|t\nm|t|i");
    sample->settings->ask = ask;
    sample_add_belief(sample, "source-order", "t|i|m");
    sample_add_belief(sample, "immediate-sync", "i|m|t\nt|i|m");
    sample_add_belief(sample, "timeout-before-microtasks", "m|t|i");
    sample_add_belief(sample, "timeout-always-first", "m|t|i");
    return sample;
}

START_TEST(a_misconception_is_named_only_for_an_illegal_order) {
    g_autoptr(Sample) sample = race_with_beliefs(ASK_ONE);
    assert_named(sample, "t|i|m", "immediate-sync;source-order;");
    assert_named(sample, "m|t|i", "");
    assert_named(sample, "t|m|i", "");
    g_autoptr(GPtrArray) caught = quality_misconceptions(sample->rubric);
    ck_assert_uint_eq(caught->len, 2);
}
END_TEST

START_TEST(one_side_of_a_race_is_named_when_all_orders_are_asked_for) {
    g_autoptr(Sample) sample = race_with_beliefs(ASK_ALL);
    assert_named(sample, "m|t|i", "timeout-always-first;");
    assert_named(sample, "m|i|t", "");
    assert_named(sample, "m|t|i\nm|i|t", "");
    g_autoptr(GPtrArray) caught = quality_misconceptions(sample->rubric);
    ck_assert_uint_eq(caught->len, 3);

    g_autoptr(Grade) grade = grade_orders(sample, "m|t|i", FEEDBACK_FULL);
    assert_contains(grade->feedback, "you have 1 of them. After `m`, `i` can come instead of `t`.");
    ck_assert_uint_eq(grade->missed->len, 1);
}
END_TEST

START_TEST(the_low_levels_give_nothing_away) {
    g_autoptr(Sample) sample = race_with_beliefs(ASK_ALL);
    g_autoptr(Grade) grade = grade_orders(sample, "t|i|m", _i);
    ck_assert_str_eq(grade->feedback, "");
    ck_assert(grade->misconceptions->len == 0 && !grade->comparisons && !grade->missed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_first_mistake_is_named, 0, G_N_ELEMENTS(MISTAKES));
    tcase_add_test(tests, a_comparison_points_at_the_mistake);
    tcase_add_test(tests, other_versions_and_stalls_are_mentioned);
    tcase_add_test(tests, a_misconception_is_named_only_for_an_illegal_order);
    tcase_add_test(tests, one_side_of_a_race_is_named_when_all_orders_are_asked_for);
    tcase_add_loop_test(tests, the_low_levels_give_nothing_away, FEEDBACK_FORMAT, FEEDBACK_HINT);
}
