/* Answers that wait for a person, and the ways to settle many at once. */
#include "report/sample.h"

#define FOOTER "Sent from my phone\n"

static void write_waiting_class(void) {
    write_course();
    write_answer("sample-a", "queues", QUEUES_RIGHT FOOTER);
    write_answer("sample-b", "queues", "sample-b\r\n" QUEUES_RIGHT "\n" FOOTER);
    write_answer("sample-c", "queues", QUEUES_SWAPPED FOOTER);
    write_answer("sample-d", "queues", "It depends.\n");
}

START_TEST(equal_answers_are_decided_once) {
    write_waiting_class();
    g_autoptr(Result) result = loopgrade("grade", "--format", "html");
    assert_contains(result->out, "2 students, queues (suggested: 2 of 2)");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) before = read_json("reports/report.json");
    ck_assert_double_eq(number_at(find_answer(before, "sample-c", "queues"), "suggested_score"),
                        0.67);
    ck_assert_ptr_null(json_field(find_answer(before, "sample-d", "queues"), "suggested_score"));
    assert_file_has("reports/index.html", "students/sample-b.html#exercise-1");
    assert_file_has("reports/students/sample-b.html", "id=\"exercise-1\"");
    assert_file_has("reports/index.html", "timer\nSent from my phone</pre>");

    g_autofree char *blank = read_file("reports/review.csv");
    g_autoptr(GString) filled = g_string_new(blank);
    ck_assert_uint_eq(g_string_replace(filled, "\nsample-a | sample-b,queues,,",
                                       "\nsample-a | sample-b,queues,2,", 0),
                      1);
    write_file("decided.csv", filled->str);
    expect(0, "grade", "--overrides", "decided.csv");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "queues", "correct", 2);
    assert_answer(report, "sample-b", "queues", "correct", 2);
    assert_answer(report, "sample-c", "queues", "unreadable", 0);
}
END_TEST

START_TEST(an_id_that_looks_like_a_list_is_one_student) {
    write_course();
    write_answer("a", "queues", QUEUES_REVERSED);
    write_answer("a | b", "queues", QUEUES_RIGHT FOOTER);
    write_answer("c", "queues", QUEUES_RIGHT FOOTER);
    write_file("decided.csv", "student,exercise,score\na | b,queues,2\n");
    expect(0, "grade");
    assert_file_has("reports/review.csv", "\na | b,queues,");
    expect(0, "grade", "--overrides", "decided.csv");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "a | b", "queues", "correct", 2);
    assert_answer(report, "a", "queues", "wrong", 0);
}
END_TEST

START_TEST(suggestions_are_accepted_together) {
    write_waiting_class();
    expect(2, "grade", "--accept-suggested", "some");
    g_autoptr(Result) result = loopgrade("grade", "--accept-suggested", "full");
    assert_contains(result->out, "2 suggestions accepted");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) full = read_json("reports/report.json");
    assert_answer(full, "sample-b", "queues", "correct", 2);
    assert_answer(full, "sample-c", "queues", "unreadable", 0);

    write_file("decided.csv", "student,exercise,score\nsample-a,queues,1\n");
    expect(0, "grade", "--accept-suggested", "all", "--overrides", "decided.csv");
    g_autoptr(cJSON) all = read_json("reports/report.json");
    assert_answer(all, "sample-a", "queues", "partial", 1);
    assert_answer(all, "sample-c", "queues", "partial", 0.67);
    assert_answer(all, "sample-d", "queues", "unreadable", 0);
}
END_TEST

START_TEST(no_score_is_suggested_where_scores_are_withheld) {
    write_waiting_class();
    g_autoptr(Result) result = loopgrade("grade", "--feedback", "format");
    g_autofree char *report = read_file("reports/report.json");
    assert_lacks(result->out, "suggested");
    assert_lacks(report, "suggested");
}
END_TEST

START_TEST(only_marked_answers_make_an_exercise_hard) {
    write_waiting_class();
    write_answer("sample-e", "queues", QUEUES_SWAPPED);
    g_autoptr(Result) result = loopgrade("grade");
    assert_contains(result->out, " 34% ███████············· queues\n");
    assert_lacks(result->out, "· race");
    assert_contains(result->out,
                    "1 exercise that nobody answered, counted as 0 for everyone\n  - race\n");
}
END_TEST

START_TEST(alternatives_in_another_order_are_the_same_mistake) {
    write_course();
    write_answer("sample-a", "queues", QUEUES_SWAPPED "or\n" QUEUES_RIGHT);
    write_answer("sample-b", "queues", QUEUES_RIGHT "or\n" QUEUES_SWAPPED);
    expect(0, "grade", "--format", "html");
    assert_file_has("reports/index.html", "<b>2</b> answered");
}
END_TEST

START_TEST(a_numbered_heading_counts_the_exercises_that_are_set) {
    write_course();
    write_exercise("0-not-set", "", NULL);
    write_file("solutions/a/answers.txt",
               "Câu 2:\n" RACE_RIGHT "\nCau 1: main, tick, job, timer\n");
    write_file("solutions/b/answers.txt", "## Question 1\n" QUEUES_SWAPPED);
    write_file("solutions/c/answers.txt", "Câu 2:\n" QUEUES_RIGHT "Câu 3:\n" RACE_RIGHT);
    write_answer("d", "race", "Question 1:\n" RACE_RIGHT);
    expect(0, "grade", "--only", "queues,race");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "a", "queues", "correct", 2);
    assert_answer(report, "a", "race", "correct", 1);
    assert_answer(report, "b", "queues", "partial", 0.67);
    assert_answer(report, "c", "race", "unreadable", 0);
    assert_answer(report, "d", "race", "correct", 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, equal_answers_are_decided_once);
    tcase_add_test(tests, an_id_that_looks_like_a_list_is_one_student);
    tcase_add_test(tests, suggestions_are_accepted_together);
    tcase_add_test(tests, no_score_is_suggested_where_scores_are_withheld);
    tcase_add_test(tests, only_marked_answers_make_an_exercise_hard);
    tcase_add_test(tests, alternatives_in_another_order_are_the_same_mistake);
    tcase_add_test(tests, a_numbered_heading_counts_the_exercises_that_are_set);
}
