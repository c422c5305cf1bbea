/* The explainer's tables. grading/causes_test.c has its rules at work. */
#include "support/support.h"

#include "explain/explain.h"

START_TEST(every_sentence_is_whole) {
    for (Sentence sentence = NO_SENTENCE + 1; sentence < SENTENCES; sentence++) {
        g_autoptr(Explanation) why = explanation_new();
        state(why, sentence, a_noun(NOUN_SCRIPT), a_number(2), a_text("c"), a_text("d"),
              a_text("e"), a_text("f"));
        g_autofree char *text = explanation_text(why);
        bool is_closed = g_str_has_suffix(text, ".") || strstr(text, "In fact: ");
        ck_assert_msg(g_ascii_isupper(*text) && is_closed && !strchr(text, '%'), "%s", text);
    }
}
END_TEST

START_TEST(every_kind_of_callback_has_a_rule_and_a_name) {
    TraceTask task = {.kind = (TaskKind)_i, .call = "call", .line = 7};
    ck_assert_int_ne(rule_of_kind(task.kind), NO_SENTENCE);
    g_autoptr(Explanation) why = explanation_new();
    state(why, WHY_RUNS_AGAIN, name_task(&task));
    g_autofree char *text = explanation_text(why);
    assert_contains(text, task.kind == TASK_MAIN ? "The main script runs" : " (line 7) runs");
}
END_TEST

START_TEST(a_reason_follows_a_colon_and_a_count_picks_its_form) {
    g_autoptr(Explanation) why = explanation_new();
    state(why, ANSWER_LINE_MISSING, a_quote("%s"));
    because(why);
    state(why, ANSWER_FIRST_PRINTS, a_noun(NOUN_SCRIPT), a_quote("a"));
    end_paragraph(why);
    state(why, MISSED_ALL, a_number(1));
    state(why, MISSED_ALL, a_number(2));
    g_autofree char *text = explanation_text(why);
    ck_assert_str_eq(text, "A line is missing before `%s`: first the main script prints `a`.\n"
                           "This exercise asks for 1 order, and you have none of them. "
                           "This exercise asks for 2 orders, and you have none of them.");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_sentence_is_whole);
    tcase_add_loop_test(tests, every_kind_of_callback_has_a_rule_and_a_name, 0, TASK_KINDS);
    tcase_add_test(tests, a_reason_follows_a_colon_and_a_count_picks_its_form);
}
