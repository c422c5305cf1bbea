/* `ask: which`: the choices, and what ticking them earns. */
#include "grading/sample.h"

#include "grading/choices.h"
#include "grading/which.h"

#define POSSIBLE "red|green|blue\nred|blue|green\nblue|red|green"
/* A, C and F are possible. */
#define CHOICES                                                        \
    "red|green|blue\ngreen|red|blue\nred|blue|green\ngreen|blue|red\n" \
    "blue|green|red\nblue|red|green\nred|green\nred|blue"

static Sample *asking_which(const char *orders, const char *choices) {
    Sample *sample = sample_new(orders);
    sample->settings->ask = ASK_WHICH;
    sample->settings->choices = choices ? sample_lists(choices) : NULL;
    return sample;
}

static const struct {
    const char *typed, *ticked; // "" if it goes to a person
} READINGS[] = {
    {"A, C, F", "A, C, F"},
    {"f c a", "A, C, F"},
    {"ACF", "A, C, F"},
    {"A\r\nC\r\n\r\nF\r\n", "A, C, F"},
    {"- A\n- (C)\n- **F**", "A, C, F"},
    {"A)\nC.\nF", "A, C, F"},
    {"A, C and F.", "A, C, F"},
    {"Đáp án: A; C và F", "A, C, F"},
    {"Answer:\n```\n['A', 'C']\n```", "A, C"},
    {"A\nhoặc\nC", "A, C"},
    {"Ａ、Ｃ", "A, C"},
    {"red\nblue\ngreen\nor\nred, green, blue", "A, C"},
    {"bad", ""},
    {"A-C", ""},
    {"A, I", ""},
    {"A, A", ""},
    {"not B", ""},
    {"A or", ""},
    {"a) C\nb) F", ""},
    {"a. C", ""},
    {"[x] A\n[ ] B", ""},
    {"Impossible:\nB, D", ""},
    {"Impossible: B", ""},
    {"A, C, F\nB, D, E", ""},
    {"A\n// and C", ""},
    {"1, 3", ""},
    {"blue\ngreen", ""},
    {"A\xff", ""},
};

START_TEST(labels_are_read_as_people_type_them_or_by_a_person) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    g_autoptr(Grade) grade = sample_grade(sample, READINGS[_i].typed);
    g_autofree char *ticked = rubric_labels(sample->rubric, grade->read_as);
    ck_assert_str_eq(ticked, READINGS[_i].ticked);
    ck_assert_int_eq(grade->verdict == VERDICT_UNREADABLE, !*ticked);
}
END_TEST

START_TEST(a_name_is_left_out_and_other_text_gets_a_suggestion) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    const char *names[] = {"Sample Student", NULL};
    const char *text = "Sample Student\nA, C, F";
    g_autoptr(Grade) own =
        grade_signed_answer(sample_rubric(sample), names, text, strlen(text), FEEDBACK_FULL);
    ck_assert_int_eq(own->verdict, VERDICT_CORRECT);
    g_autoptr(Grade) other = sample_grade(sample, text);
    ck_assert(other->verdict == VERDICT_UNREADABLE && other->gist);
    ck_assert_int_eq(other->suggestion->verdict, VERDICT_CORRECT);
    g_autoptr(Grade) blank = sample_grade(sample, " \n");
    ck_assert_int_eq(blank->verdict, VERDICT_MISSING);
}
END_TEST

START_TEST(no_label_can_be_taken_for_a_line) {
    g_autoptr(Sample) letters = asking_which("A|B\nB|A", "A|B\nB|A\nA\nB");
    g_autofree char *model = rubric_model_answer(sample_rubric(letters));
    ck_assert_str_eq(model, "1, 2\n");
    g_autoptr(Grade) numbered = sample_grade(letters, "1. 2");
    ck_assert_int_eq(numbered->verdict, VERDICT_UNREADABLE);

    g_autoptr(Sample) named = asking_which("A: x|B: y", "B: y|A: x\nA: x\nA: x|B: y");
    sample_set_source(named, "log('A: x'); log('B: y');");
    g_autoptr(Grade) either = sample_grade(named, "C");
    ck_assert_int_eq(either->verdict, VERDICT_CORRECT);
    g_autoptr(Grade) order = sample_grade(named, "B, A");
    ck_assert_int_eq(order->verdict, VERDICT_UNREADABLE);
}
END_TEST

static const struct {
    const char *ticked;
    double share;
} SHARES[] = {
    {"ACF", 1}, {"ABCF", 0.5 * 4 / 5}, {"AC", 0.5 * 2 / 3}, {"ABC", 0}, {"A", 0}, {"ABCDEFGH", 0},
};

START_TEST(a_wrong_tick_costs_and_half_the_merit_earns_nothing) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    g_autoptr(Grade) grade = sample_grade(sample, SHARES[_i].ticked);
    ck_assert_double_eq_tol(grade->share, SHARES[_i].share, 1e-12);
}
END_TEST

START_TEST(guessing_earns_what_check_says_and_that_is_little) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    double sum = 0;
    for (guint ticked = 1; ticked < 256; ticked++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = 0; i < 8; i++) {
            g_string_append_printf(text, "%c ", ticked & 1U << i ? 'A' + i : ' ');
        }
        g_autoptr(Grade) grade = sample_grade(sample, text->str);
        sum += grade->share;
    }
    ck_assert_double_eq_tol(sum / 256, which_guess_share(sample->rubric), 1e-12);
    ck_assert_double_eq_tol(sum, 1 + 5 * 0.4 + 10 * 0.3 + 3 / 3.0, 1e-12);
}
END_TEST

START_TEST(an_order_accepted_on_appeal_neither_earns_nor_costs) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    g_ptr_array_extend_and_steal(sample->settings->also_accept, sample_lists("green|red|blue"));
    g_autoptr(Grade) with = sample_grade(sample, "ABCF");
    g_autoptr(Grade) without = sample_grade(sample, "ACF");
    ck_assert(with->share == 1 && without->share == 1);
}
END_TEST

START_TEST(feedback_names_choices_but_a_hint_names_no_missed_one) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, CHOICES);
    sample_add_belief(sample, "source-order", "green|red|blue");
    g_autoptr(Grade) full = sample_grade(sample, "A, B, C, D");
    assert_contains(full->feedback, "Choice B is not possible");
    assert_contains(full->feedback, "Choice D is not possible");
    assert_contains(full->feedback, "You did not tick choice F");
    ck_assert_uint_eq(full->misconceptions->len, 1);
    g_autoptr(Grade) hint = sample_grade_at(sample, "A, C", FEEDBACK_HINT);
    ck_assert_str_eq(hint->feedback, "You left out a choice that is possible.");
}
END_TEST

START_TEST(picked_choices_are_rare_or_surely_impossible) {
    g_autoptr(Sample) sample =
        asking_which("a|b|c|d|e\na|b|c|e|d\na|b|d|c|e\na|b|d|e|c\na|b|e|c|d\na|b|e|d|c", NULL);
    static const char *const REPLAYS[] = {"0", "0.1x5", "1", "1.2.1.1", "0.0.1.1", "1.0.1.1"};
    for (guint i = 0; i < G_N_ELEMENTS(REPLAYS); i++) {
        Order *order = sample->key->orders->pdata[i];
        g_free(order->replay);
        order->replay = g_strdup(REPLAYS[i]);
    }
    sample_add_belief(sample, "source-order", "e|d|c|b|a");
    key_add_what_if(sample->key, WHAT_IF_STALL, sample_orders("b|a|c|e|d"));
    key_add_what_if(sample->key, WHAT_IF_NODE_VERSION, sample_orders("b|a|d|e|c"));
    g_autoptr(GPtrArray) offered = sample_lists("a|b|c|e|d\na|b|d|e|c\ne|d|c|b|a");
    g_autoptr(GPtrArray) spared = sample_lists("a|b|c|d|e\na|b|d|c|e\nb|a|c|e|d\nb|a|d|e|c");
    for (guint i = 0; i < offered->len; i++) {
        ck_assert_ptr_nonnull(rubric_choice(sample_rubric(sample), offered->pdata[i]));
    }
    g_autofree char *labels = rubric_labels(sample->rubric, spared);
    ck_assert_str_eq(labels, "");
    ck_assert_uint_eq(rubric_choices(sample->rubric)->len, 8);
}
END_TEST

START_TEST(a_line_that_is_never_printed_is_among_those_to_order) {
    g_autoptr(Sample) sample = sample_new("red");
    sample_set_source(sample, "console.log('red'); if (false) console.log('never');");
    g_autoptr(GArray) choices = choices_known(sample_rubric(sample), 0, 1);
    g_auto(GStrv) lines = choices_lines(sample->rubric, choices);
    ck_assert(g_strv_contains((const char *const *)lines, "never"));
}
END_TEST

static const struct {
    const char *choices, *problem;
} UNFIT[] = {
    {"red|green|blue\nred|blue|green", "can print all of its choices"},
    {"one|two\ntwo|one", "can print none of its choices"},
    {"red|green|blue\nred\n red", "choice 3 is the same"},
    {"red|green|blue\nRED|blue|green", "choice 2 is a legal order spelt another way"},
};

START_TEST(choices_that_do_not_fit_the_program_grade_nobody) {
    g_autoptr(Sample) sample = asking_which(POSSIBLE, UNFIT[_i].choices);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(rubric_new(sample->key, sample->settings, &error));
    assert_contains(error->message, UNFIT[_i].problem);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, labels_are_read_as_people_type_them_or_by_a_person, 0,
                        G_N_ELEMENTS(READINGS));
    tcase_add_test(tests, a_name_is_left_out_and_other_text_gets_a_suggestion);
    tcase_add_test(tests, no_label_can_be_taken_for_a_line);
    tcase_add_loop_test(tests, a_wrong_tick_costs_and_half_the_merit_earns_nothing, 0,
                        G_N_ELEMENTS(SHARES));
    tcase_add_test(tests, guessing_earns_what_check_says_and_that_is_little);
    tcase_add_test(tests, an_order_accepted_on_appeal_neither_earns_nor_costs);
    tcase_add_test(tests, feedback_names_choices_but_a_hint_names_no_missed_one);
    tcase_add_test(tests, a_line_that_is_never_printed_is_among_those_to_order);
    tcase_add_test(tests, picked_choices_are_rare_or_surely_impossible);
    tcase_add_loop_test(tests, choices_that_do_not_fit_the_program_grade_nobody, 0,
                        G_N_ELEMENTS(UNFIT));
}
