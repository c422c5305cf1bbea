/* The grade command: scores, options, exit statuses and report.json. */
#include "report/sample.h"

START_TEST(grades_a_class) {
    write_class();
    write_answer("reference", "queues", QUEUES_RIGHT);
    write_file("solutions/sample-a/holiday.txt", "Greetings\n");
    g_autoptr(Result) result = loopgrade("grade");
    assert_status(result, 0);
    assert_contains(
        result->out,
        "4 students, 2 exercises\n"
        "Mean 1.39 of 3 (46%), median 1.17, lowest 0, highest 3, of the 3 with a mark\n");
    assert_contains(result->out, "1 unreadable answer to review");
    assert_contains(result->out, "sample-a/holiday.txt");
    assert_contains(result->out, "Wrote reports/report.json");
    assert_lacks(result->out, "\033");
    assert_folder_is("reports", ".loopgrade-files report.json review.csv");
    assert_valid_report("reports/report.json");

    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "queues", "correct", 2);
    assert_answer(report, "sample-b", "queues", "partial", 0.67);
    assert_answer(report, "sample-b", "race", "partial", 0.5);
    assert_answer(report, "sample-c", "queues", "wrong", 0);
    assert_answer(report, "sample-c", "race", "missing", 0);
    assert_answer(report, "sample-d", "queues", "unreadable", 0);
    ck_assert_double_eq(number_at(find_student(report, "sample-b"), "score"), 1.17);
    ck_assert_str_eq(json_string(find_answer(report, "sample-b", "race"), "source"),
                     "sample-b/race.txt");
    ck_assert_ptr_nonnull(json_string(json_field(report, "exercises")->child, "key_hash"));
    find_item(json_field(report, "misconceptions"), "id", "promise-before-tick");
    find_item(json_field(report, "review"), "text", "No idea at all");
    find_item(json_field(report, "strays"), "source", "sample-a/holiday.txt");
}
END_TEST

START_TEST(grades_one_student_with_hints) {
    write_class();
    g_autoptr(Result) result = loopgrade("grade", "--submission", "solutions/sample-b");
    assert_status(result, 0);
    assert_contains(result->out, "Read as: main, job, tick, timer\n");
    assert_contains(result->out, "sample-b: 1.17/3 (39%)");
    assert_file_has("reports/report.json", "\"feedback_level\":\"hint\"");
    assert_valid_report("reports/report.json");

    g_autoptr(Result) full =
        loopgrade("grade", "--submission", "solutions/sample-b", "--feedback", "full");
    assert_contains(full->out, "Nearest legal order: main, tick, job, timer\n");
    assert_contains(full->out, "Not given: immediate, timeout\n");
}
END_TEST

START_TEST(the_report_is_the_same_cached_or_not_and_wherever_the_course_is) {
    write_class();
    write_exercise("bad-settings", "", "{\"pionts\": 1}");
    write_exercise("bad-source", "not C", NULL);
    expect(1, "grade");
    g_autofree char *first = read_file("reports/report.json");
    expect(1, "grade");
    assert_file_is("reports/report.json", first);

    g_autoptr(Result) moved = run("sh", "-c", "mkdir other && mv exercises solutions other");
    expect(1, "grade", "other", "--no-cache");
    assert_file_is("other/reports/report.json", first);
}
END_TEST

START_TEST(broken_exercises_leave_the_rest_graded) {
    write_class();
    write_exercise("bad-settings", "", "{\"pionts\": 1}");
    write_exercise("bad-source", "no_such_variable++;", NULL);
    write_exercise("dies", "__builtin_trap();", NULL);
    write_exercise("prints-or", "console_log(\"or\");", NULL);
    write_answer("sample-a", "dies", "anything\n");
    g_autoptr(Result) result = loopgrade("grade");
    assert_status(result, 1);
    assert_contains(result->err, "no_such_variable");
    assert_contains(result->err, "pionts");
    assert_contains(result->out, "4 exercises ungraded");
    assert_valid_report("reports/report.json");

    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "dies", "ungraded", 0);
    assert_answer(report, "sample-b", "prints-or", "ungraded", 0);
    ck_assert_double_eq(number_at(find_student(report, "sample-a"), "score"), 3);
    ck_assert_double_eq(number_at(find_student(report, "sample-a"), "max_score"), 3);
    expect(0, "grade", "--only", "q*, race");
}
END_TEST

START_TEST(only_passes_over_the_other_answers) {
    write_class();
    expect(0, "grade", "--only", "r*");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    ck_assert_int_eq(cJSON_GetArraySize(json_field(report, "exercises")), 1);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(report, "strays")), 0);
    ck_assert_double_eq(number_at(find_student(report, "sample-a"), "max_score"), 1);
}
END_TEST

START_TEST(the_minimum_score_itself_passes) {
    write_class();
    expect(0, "grade", "--submission", "solutions/sample-b", "--min-score", "39");
    expect(1, "grade", "--submission", "solutions/sample-b", "--min-score", "39.01%");
    expect(0, "grade", "--submission", "solutions/sample-a", "--min-score=100",
           "--feedback=format");
    expect(1, "grade", "--submission", "solutions/sample-b", "--min-score=100",
           "--feedback=format");
    g_autoptr(Result) result = loopgrade("grade", "--min-score", "35");
    assert_status(result, 1);
    assert_contains(result->out, "2 students under the minimum score of 35%\n  - sample-c: 0/3\n");
}
END_TEST

START_TEST(warns_of_a_fragile_key) {
    write_class();
    write_exercise("close", "set_timeout(say, \"ten\", 10);\nset_timeout(say, \"five\", 5);", NULL);
    g_autoptr(Result) result = loopgrade("grade");
    assert_status(result, 0);
    assert_contains(result->err, "warning: close: The key is fragile");
    assert_lacks(result->err, "queues");
}
END_TEST

START_TEST(a_large_class_gets_a_chart) {
    write_course();
    for (int i = 0; i < 50; i++) {
        g_autofree char *id = g_strdup_printf("sample-%02d", i);
        write_answer(id, "queues", i < 20 ? QUEUES_RIGHT : QUEUES_REVERSED);
    }
    g_autoptr(Result) result = loopgrade("grade", "--only", "queues");
    assert_contains(result->out, "90-100% █████████████······· 20\n");
    assert_contains(result->out, " 0-9%   ████████████████████ 30\n");
    assert_lacks(result->out, "sample-");
}
END_TEST

/* Together the answers are more than the grades that are remembered may take up. */
START_TEST(grades_stay_right_when_the_memory_of_them_is_trimmed) {
    enum { STUDENTS = 60, PADDING = 1000000 };
    write_course();
    for (int i = 0; i < STUDENTS; i++) {
        g_autofree char *id = g_strdup_printf("sample-%02d", i);
        g_autofree char *spaces = g_strnfill(PADDING + i, ' ');
        g_autofree char *text = g_strconcat(i % 2 ? QUEUES_RIGHT : QUEUES_SWAPPED, spaces, NULL);
        write_answer(id, "queues", text);
        write_answer(id, "race", RACE_HALF);
    }
    expect(0, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    for (int i = 0; i < STUDENTS; i++) {
        g_autofree char *id = g_strdup_printf("sample-%02d", i);
        assert_answer(report, id, "queues", i % 2 ? "correct" : "partial", i % 2 ? 2 : 0.67);
        assert_answer(report, id, "race", "partial", 0.5);
    }
}
END_TEST

START_TEST(says_so_if_the_class_is_empty) {
    write_course();
    write_answer("reference", "race", RACE_RIGHT);
    g_autoptr(Result) result = loopgrade("grade", "--format", "html,csv,junit,github,gradescope");
    assert_status(result, 0);
    assert_contains(result->out, "Nobody's work was found");
    assert_valid_report("reports/report.json");
}
END_TEST

static const char *const REFUSALS[][3] = {
    {"--format=csv,pdf", "--no-cache", "not \"pdf\""},
    {"--feedback=all", "--no-cache", "not \"all\""},
    {"--visibility=never", "--no-cache", "not \"never\""},
    {"--min-score=101", "--no-cache", "from 0 to 100"},
    {"--min-score=nan", "--no-cache", "from 0 to 100"},
    {"--only=race,qeues", "--no-cache", "\"qeues\" matches no exercise"},
    {"--only=,", "--no-cache", "names no exercise"},
    {"--submission=a", "--solutions=b", "--solutions is for a class"},
    {"--feedback=format", "--compare=old.json", "withholds"},
    {"--solutions=nowhere", "--only=race", "nowhere"},
    {"--keys=nothing.json", "--only=race", "nothing.json"},
};

START_TEST(refuses_a_bad_command_line) {
    write_class();
    g_autoptr(Result) result = loopgrade("grade", REFUSALS[_i][0], REFUSALS[_i][1]);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i][2]);
    assert_folder_is(".", "exercises solutions");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, grades_a_class);
    tcase_add_test(tests, grades_one_student_with_hints);
    tcase_add_test(tests, the_report_is_the_same_cached_or_not_and_wherever_the_course_is);
    tcase_add_test(tests, broken_exercises_leave_the_rest_graded);
    tcase_add_test(tests, only_passes_over_the_other_answers);
    tcase_add_test(tests, the_minimum_score_itself_passes);
    tcase_add_test(tests, warns_of_a_fragile_key);
    tcase_add_test(tests, a_large_class_gets_a_chart);
    tcase_add_test(tests, grades_stay_right_when_the_memory_of_them_is_trimmed);
    tcase_add_test(tests, says_so_if_the_class_is_empty);
    tcase_add_loop_test(tests, refuses_a_bad_command_line, 0, G_N_ELEMENTS(REFUSALS));
}
