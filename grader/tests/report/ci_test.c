/* JUnit, GitHub's annotations and summary, and the action. */
#include "report/sample.h"

START_TEST(junit_has_a_case_for_each_answer) {
    write_class();
    write_exercise("broken", "not C", NULL);
    expect(1, "grade", "--format", "junit");
    g_autofree char *xml = read_file("reports/junit.xml");
    assert_contains(xml, "name=\"sample-c\" tests=\"3\" failures=\"2\" errors=\"0\" skipped=\"1\"");
    assert_contains(xml, "name=\"sample-d\" tests=\"3\" failures=\"0\" errors=\"1\" skipped=\"1\"");
    assert_contains(xml, "<testcase classname=\"sample-a\" name=\"race\" time=\"0\"/>");
    assert_contains(xml,
                    "<failure message=\"partial 0.67/2\" type=\"partial\">Read as: main, job,");
}
END_TEST

START_TEST(annotations_point_at_the_answer) {
    write_course();
    write_file("mine/answers.txt", "## race\n" RACE_RIGHT "## queues\n" QUEUES_SWAPPED);
    write_file("step.md", "Earlier\n");
    g_setenv("GITHUB_STEP_SUMMARY", "step.md", TRUE);
    g_autoptr(Result) result = loopgrade("grade", "--submission", "./mine/", "--format", "github");
    assert_status(result, 0);
    assert_contains(result->out, "\n::error file=mine/answers.txt,line=7,title=queues%3A "
                                 "partial%2C 0.67/2::Read as: main, job, tick, timer%0A");
    assert_file_has("step.md", "Earlier\n\n## loopgrade: 1.67/3 (56%)\n");
    assert_file_has("reports/summary.md", "| race | correct, 1/1 |\n");
}
END_TEST

START_TEST(the_summary_stays_under_githubs_limit) {
    write_course();
    g_autoptr(GString) sheet = g_string_new("student,race\n");
    for (int i = 0; i < 6000; i++) {
        g_string_append_printf(sheet, "sample-%0200d,timeout\n", i);
    }
    write_file("class.csv", sheet->str);
    expect(0, "grade", "--solutions", "class.csv", "--format", "github");
    g_autofree char *summary = read_file("reports/summary.md");
    ck_assert_uint_lt(strlen(summary), 1 << 20);
    ck_assert(g_str_has_prefix(summary, "## loopgrade: 6000 students"));
    ck_assert(g_str_has_suffix(summary, " |\n\nThe rest is in report.json.\n"));
}
END_TEST

START_TEST(the_actions_script_grades_and_sets_its_outputs) {
    write_class();
    expect(0, "export", "--out", "keys.json");
    g_autofree char *temporary = g_strconcat("RUNNER_TEMP=", g_getenv("TMPDIR"), NULL);
    const char *program = "INPUT_PROGRAM=" LOOPGRADE_PROGRAM;
    const char *script = PROJECT_ROOT "/grader/scripts/action.sh";
    g_autoptr(Result) result =
        run("env", temporary, "GITHUB_OUTPUT=outputs", "GITHUB_STEP_SUMMARY=step.md", program,
            "INPUT_SUBMISSION=solutions/sample-b", "INPUT_KEYS=keys.json", "INPUT_COURSE=.",
            "INPUT_STUDENT=", "INPUT_ONLY=", "INPUT_FEEDBACK=hint", "INPUT_MIN_SCORE=60",
            "INPUT_FORMAT=", script);
    assert_status(result, 1);
    assert_contains(result->out, "::error file=solutions/sample-b/race.txt,line=1,");
    assert_file_has("outputs", "score=1.17\nmax-score=3\nreports=/");
    assert_file_has("step.md", "1.17/3");
}
END_TEST

/* With the action as a local one, actionlint checks the workflow against its inputs and outputs. */
START_TEST(actionlint_accepts_the_workflow) {
    g_autofree char *action = read_file(PROJECT_ROOT "/action.yml");
    g_autofree char *example = read_file(PROJECT_ROOT "/docs/examples/grade.yml");
    g_autoptr(GString) workflow = g_string_new(example);
    ck_assert_uint_eq(g_string_replace(workflow, "OWNER/loopgrade@main", "./loopgrade", 0), 1);
    write_file(".git/HEAD", "");
    write_file("loopgrade/action.yml", action);
    write_file(".github/workflows/as-shipped.yml", example);
    write_file(".github/workflows/local.yml", workflow->str);
    g_autoptr(Result) accepted = run("actionlint");
    assert_status(accepted, 0);

    g_string_replace(workflow, "min-score:", "minimum:", 0);
    write_file(".github/workflows/local.yml", workflow->str);
    g_autoptr(Result) refused = run("actionlint");
    assert_status(refused, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, junit_has_a_case_for_each_answer);
    tcase_add_test(tests, annotations_point_at_the_answer);
    tcase_add_test(tests, the_summary_stays_under_githubs_limit);
    tcase_add_test(tests, the_actions_script_grades_and_sets_its_outputs);
    g_autofree char *actionlint = g_find_program_in_path("actionlint");
    if (actionlint) {
        tcase_add_test(tests, actionlint_accepts_the_workflow);
    } else {
        g_printerr("Skipped: there is no actionlint on the PATH to check the workflow.\n");
    }
}
