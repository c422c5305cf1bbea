/* Exported keys, and the Gradescope autograder. */
#include "base/files.h"
#include "report/sample.h"

START_TEST(exported_keys_give_the_same_report_with_no_compiler) {
    write_class();
    write_exercise("broken", "not C", NULL);
    write_exercise("voided", "not C", "{\"void\": true}");
    expect(1, "grade");
    g_autofree char *report = read_file("reports/report.json");
    expect(1, "export");

    remove_tree("exercises");
    remove_tree(g_getenv("XDG_CACHE_HOME"));
    g_setenv("PATH", "/nowhere", TRUE);
    g_setenv("CC", "/nowhere/cc", TRUE);
    expect(1, "grade", "--keys", "reports/keys.json", "--out", "again");
    assert_file_is("again/report.json", report);
    expect(0, "grade", "--keys", "reports/keys.json", "--only", "race");
}
END_TEST

START_TEST(only_exports_nothing_of_the_other_exercises) {
    write_class();
    expect(0, "export", "--only", "race", "--out", "race.json");
    g_autofree char *keys = read_file("race.json");
    assert_lacks(keys, "Ticks come before jobs");
    assert_lacks(keys, "next_tick");
    assert_contains(keys, "\"just-due\"");
    assert_lacks(keys, " the "); // a key holds no sentences
    expect(0, "grade", "--keys", "race.json");
    assert_file_has("reports/report.json", "\"strays\":[]");
    expect(2, "grade", "--keys", "race.json", "--only", "queues");
}
END_TEST

/* Written by the first release: every later one must read it. */
#define FIRST_KEYS                                                                                 \
    "{\"kind\":\"loopgrade-keys\",\"schema\":1,\"exercises\":[{\"exercise\":\"two\",\"settings\":" \
    "{\"points\":4},\"key\":{\"hash\":\"0\",\"source_name\":\"exercise.js\",\"source\":\"\","      \
    "\"node_version\":24,\"lag_ms\":3,\"complete\":true,\"schedules\":1,\"orders\":[{\"lines\":"   \
    "[\"a\",\"b\"],\"ending\":\"exit\",\"exit_code\":0,\"replay\":\"0\"}],\"variants\":[]}}]}"

START_TEST(reads_the_first_schema) {
    write_file("keys.json", "\uFEFF" FIRST_KEYS "\r\n");
    write_answer("sample-a", "two", "a\nb\n");
    expect(0, "grade", "--keys", "keys.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "two", "correct", 4);
}
END_TEST

static const char *const DAMAGE[][3] = {
    {"loopgrade-keys", "report", "is not a file of keys"},
    {"\"schema\":1", "\"schema\":3", "from a later loopgrade"},
    {"\"exercises\"", "\"other\"", "no exercises"},
    {"\"exercise\":", "\"other\":", "unnamed"},
    {"\"complete\":true", "\"complete\":false", "the key of two cannot be used"},
    {"\"lines\"", "\"other\"", "the key of two cannot be used"},
    {"\"points\"", "\"pionts\"", "pionts"},
    {"}}]}", "", "not valid JSON"},
};

START_TEST(refuses_damaged_keys) {
    g_autoptr(GString) keys = g_string_new(FIRST_KEYS);
    ck_assert_uint_eq(g_string_replace(keys, DAMAGE[_i][0], DAMAGE[_i][1], 0), 1);
    write_file("keys.json", keys->str);
    write_answer("sample-a", "two", "a\nb\n");
    g_autoptr(Result) result = loopgrade("grade", "--keys", "keys.json");
    assert_status(result, 2);
    assert_contains(result->err, "keys.json");
    assert_contains(result->err, DAMAGE[_i][2]);
}
END_TEST

START_TEST(refuses_options_that_would_do_nothing) {
    write_course();
    expect(2, "export", "--format", "junit");
    expect(2, "export", "--feedback", "hint");
    expect(2, "export", "--format", "gradescope", "--feedback", "format");
    assert_folder_is(".", "exercises");
}
END_TEST

START_TEST(full_feedback_waits_for_the_grades_to_be_published) {
    write_course();
    expect(0, "export", "--format", "gradescope", "--feedback", "full");
    g_autoptr(Result) options = run("unzip", "-p", "reports/autograder.zip", "options.txt");
    assert_contains(options->out, "--visibility=after_published");
}
END_TEST

#define RUN_AUTOGRADER "cd autograder && env -i PATH=/usr/bin:/bin ./run_autograder"

START_TEST(the_autograder_runs_in_gradescopes_layout) {
    write_course();
    expect(0, "export", "--format", "gradescope", "--visibility", "after_due_date");
    remove_tree("exercises");
    write_file("autograder/submission/queues.txt", QUEUES_SWAPPED);
    write_file("autograder/submission/essay.txt", "Words\n");
    g_autoptr(Result) result = run("sh", "-c",
                                   "unzip -q reports/autograder.zip -d autograder/source && "
                                   "cp autograder/source/run_autograder autograder && chmod -x "
                                   "autograder/source/program/lo* && "
                                   "bash autograder/source/setup.sh && " RUN_AUTOGRADER);
    assert_status(result, 0);
    ck_assert(g_file_test("autograder/source/program/lib/" LIBARCHIVE_SONAME, G_FILE_TEST_EXISTS));
    ck_assert(g_file_test("autograder/source/program/lib/" LIBXML2_SONAME, G_FILE_TEST_EXISTS));
    g_autoptr(cJSON) results = read_json("autograder/results/results.json");
    ck_assert_double_eq(number_at(results, "score"), 0.67);
    ck_assert_str_eq(json_string(results, "output_format"), "text");
    assert_contains(json_string(results, "output"), "race: No answer was found");
    assert_contains(json_string(results, "output"), "Not graded: essay.txt");
    assert_lacks(json_string(results, "output"), "queues");
    const cJSON *test = find_item(json_field(results, "tests"), "name", "queues");
    ck_assert_double_eq(number_at(test, "max_score"), 2);
    ck_assert_str_eq(json_string(test, "status"), "failed");
    ck_assert_str_eq(json_string(test, "visibility"), "after_due_date");
    assert_lacks(json_string(test, "output"), "Ticks come before jobs");

    write_file("autograder/submission/race.txt", "It depends on the machine, I think.\n");
    g_autoptr(Result) reviewed = run("sh", "-c", RUN_AUTOGRADER);
    assert_status(reviewed, 0);
    g_autofree char *in_review = read_file("autograder/results/results.json");
    assert_contains(in_review, "This score is not final");

    // A failure of the grader's own is no score of 0.
    remove_tree("autograder/results/results.json");
    write_file("autograder/source/keys.json", "");
    g_autoptr(Result) failed = run("sh", "-c", RUN_AUTOGRADER);
    ck_assert_int_ne(failed->status, 0);
    assert_folder_is("autograder/results", "");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, exported_keys_give_the_same_report_with_no_compiler);
    tcase_add_test(tests, only_exports_nothing_of_the_other_exercises);
    tcase_add_test(tests, reads_the_first_schema);
    tcase_add_loop_test(tests, refuses_damaged_keys, 0, G_N_ELEMENTS(DAMAGE));
    tcase_add_test(tests, full_feedback_waits_for_the_grades_to_be_published);
    tcase_add_test(tests, refuses_options_that_would_do_nothing);
    tcase_add_test(tests, the_autograder_runs_in_gradescopes_layout);
}
