/* The review list, overrides, the remedies in exercise.json, and --compare. */
#include "report/sample.h"

#define OVERRIDES "student,exercise,score,reason\n"
#define CHANGES "\uFEFFstudent,name,exercise,old_verdict,new_verdict,old_score,new_score,change\r\n"

START_TEST(the_review_list_becomes_the_overrides) {
    write_class();
    expect(0, "grade");
    g_autofree char *blank = read_file("reports/review.csv");
    g_autoptr(GString) filled = g_string_new(blank);
    ck_assert_uint_eq(
        g_string_replace(filled, "sample-d,queues,,,", "sample-d,queues,1.5,Oral,", 0), 1);
    write_file("reports/review.csv", filled->str);
    g_autoptr(Result) refused = loopgrade("grade");
    assert_status(refused, 2);
    assert_contains(refused->err, "reports/review.csv has been edited");
    assert_file_is("reports/review.csv", filled->str);

    write_file("appeals.csv", filled->str);
    write_file("reports/review.csv", blank);
    expect(0, "grade", "--overrides", "appeals.csv");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-d", "queues", "partial", 1.5);
    const cJSON *override = json_field(find_answer(report, "sample-d", "queues"), "override");
    ck_assert_str_eq(json_string(override, "reason"), "Oral");
    ck_assert_str_eq(json_string(override, "original_verdict"), "unreadable");
    ck_assert_double_eq(number_at(find_student(report, "sample-d"), "score"), 2.5);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(report, "review")), 0);
    g_autofree char *emptied = read_file("reports/review.csv");
    assert_lacks(emptied, "sample-d");
}
END_TEST

START_TEST(ids_that_differ_only_in_case_have_overrides_of_their_own) {
    write_course();
    write_answer("sample", "queues", QUEUES_SWAPPED);
    write_file("appeals.csv", OVERRIDES "sample,queues,2,\nSample,queues,1,\n");
    g_autoptr(Result) one_student = loopgrade("grade", "--overrides", "appeals.csv");
    assert_status(one_student, 2);
    assert_contains(one_student->err, "row 2 already gives sample another score");

    write_answer("Sample", "queues", QUEUES_SWAPPED);
    expect(0, "grade", "--overrides", "appeals.csv");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample", "queues", "correct", 2);
    assert_answer(report, "Sample", "queues", "partial", 1);
}
END_TEST

START_TEST(an_override_touches_no_equal_answer) {
    write_course();
    write_answer("sample-a", "queues", QUEUES_SWAPPED);
    write_answer("sample-b", "queues", QUEUES_SWAPPED);
    write_answer("sample-c", "queues", QUEUES_SWAPPED);
    write_answer("sample-d", "queues", QUEUES_SWAPPED);
    write_file("appeals.csv", OVERRIDES "sample-a,queues,2,Upheld\nsample-c,queues,0,Copied\n"
                                        "sample-x,race,1,Private\n");
    g_autoptr(Result) result = loopgrade("grade", "--overrides", "appeals.csv");
    assert_status(result, 0);
    assert_contains(result->out, "row 4: there is no student sample-x");
    assert_contains(result->out, "sample-c, queues: 0 instead of 0.67");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "queues", "correct", 2);
    assert_answer(report, "sample-b", "queues", "partial", 0.67);
    assert_answer(report, "sample-c", "queues", "wrong", 0);
    assert_answer(report, "sample-d", "queues", "partial", 0.67);

    g_autoptr(Result) one = loopgrade("grade", "--overrides", "appeals.csv", "--submission",
                                      "solutions/sample-a", "--out", "own");
    assert_contains(one->out, "The instructor set this score: Upheld");
    g_autofree char *own = read_file("own/report.json");
    assert_lacks(one->out, "sample-x");
    assert_lacks(own, "sample-x");
}
END_TEST

START_TEST(refuses_an_override_above_the_points) {
    write_class();
    write_file("appeals.csv", OVERRIDES "sample-b,race,100,Meant as a percentage\n");
    g_autoptr(Result) result = loopgrade("grade", "--overrides", "appeals.csv");
    assert_status(result, 2);
    assert_contains(result->err, "appeals.csv, row 2: the score is above the 1 that race is worth");
}
END_TEST

START_TEST(also_accept_shows_who_moved) {
    write_class();
    expect(0, "grade");
    g_autoptr(Result) still = loopgrade("grade", "--compare", "reports/report.json");
    assert_contains(still->out, "No marks have moved");
    assert_file_is("reports/changes.csv", CHANGES);

    write_file("exercises/queues/exercise.json",
               "{\"points\": 2, \"also_accept\": [[\"main\", \"job\", \"tick\", \"timer\"]]}");
    g_autoptr(Result) result = loopgrade("grade", "--compare", "reports/report.json");
    assert_status(result, 0);
    assert_contains(result->out, "1 student moved since reports/report.json: 1 up, 0 down\n"
                                 "  - sample-b: 1.17/3 → 2.5/3 (+1.33) on queues\n");
    assert_file_is("reports/changes.csv",
                   CHANGES "sample-b,,queues,partial,correct,0.67,2,1.33\r\n");
}
END_TEST

START_TEST(void_gives_everyone_the_points_key_or_no_key) {
    write_class();
    write_file("exercises/race/exercise.json", "{\"void\": true}");
    write_exercise("queues", "not C", "{\"void\": true, \"points\": 2}");
    expect(0, "grade", "--min-score", "100");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-c", "race", "correct", 1);
    assert_answer(report, "sample-d", "queues", "correct", 2);
}
END_TEST

START_TEST(compares_with_a_report_of_other_students_and_exercises) {
    write_class();
    write_file(
        "old.json",
        "\uFEFF{\r\n \"students\" : [\r\n"
        "  {\"id\": \"gone\", \"answers\": []},\r\n"
        "  {\"id\": \"sample-b\", \"answers\": [\r\n"
        "   {\"exercise\": \"old\", \"verdict\": \"wrong\", \"score\": 0, \"max_score\": 1},\r\n"
        "   {\"exercise\": \"race\", \"verdict\": \"correct\", \"score\": 1, \"max_score\": 1}\r\n"
        "  ]} ] ,\r\n \"schema\" : 1\r\n}\r\n");
    g_autoptr(Result) result = loopgrade("grade", "--compare", "old.json");
    assert_status(result, 0);
    assert_contains(result->out, "0 up, 1 down\n  - sample-b: 1/1 → 0.5/1 (-0.5) on race\n");
    assert_contains(result->out, "sample-a is new, with 3/3");
    assert_contains(result->out, "gone is gone");
    assert_contains(result->out, "  - queues is new\n  - old is gone\n");
    assert_file_has("reports/changes.csv", "sample-b,,race,correct,partial,1,0.5,-0.5\r\n");
}
END_TEST

static const char *const BAD_REPORTS[][2] = {
    {"", "not a whole report"},
    {"student,score\n", "not a whole report"},
    {"{\"schema\": 1, \"orders\": []}", "not a whole report"},
    {"{\"schema\": 1, \"students\": [{\"id\": \"a\", \"answers\": []},", "not a whole report"},
    {"{\"schema\": 1, \"students\": []} {}", "not a whole report"},
    {"{\"schema\": 2, \"students\": {}}", "from a later loopgrade"},
    {"{\"schema\": 1, \"students\": [{\"id\": \"a\", \"answers\": [{\"score\": null}]}]}",
     "has no scores"},
};

START_TEST(refuses_a_bad_earlier_report) {
    write_exercise("broken", "", "not JSON"); // needs no compiler
    write_file("old.json", BAD_REPORTS[_i][0]);
    g_autoptr(Result) result = loopgrade("grade", "--compare", "old.json");
    assert_status(result, 2);
    assert_contains(result->err, BAD_REPORTS[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_review_list_becomes_the_overrides);
    tcase_add_test(tests, ids_that_differ_only_in_case_have_overrides_of_their_own);
    tcase_add_test(tests, an_override_touches_no_equal_answer);
    tcase_add_test(tests, refuses_an_override_above_the_points);
    tcase_add_test(tests, also_accept_shows_who_moved);
    tcase_add_test(tests, void_gives_everyone_the_points_key_or_no_key);
    tcase_add_test(tests, compares_with_a_report_of_other_students_and_exercises);
    tcase_add_loop_test(tests, refuses_a_bad_earlier_report, 0, G_N_ELEMENTS(BAD_REPORTS));
}
