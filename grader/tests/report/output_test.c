/* A report is written whole or not at all. */
#include "report/output.h"
#include "report/sample.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST(a_write_that_fails_leaves_the_earlier_report) {
    write_class();
    expect(0, "grade", "--format", "csv");
    g_autofree char *report = read_file("reports/report.json");
    g_autofree char *gradebook = read_file("reports/gradebook.csv");
    write_answer("sample-e", "race", RACE_RIGHT);
    // The limit on a file's size lets the gradebook through, and stops the report as a full disk
    // would.
    g_autoptr(Result) result =
        run("sh", "-c", "ulimit -f 2 && exec \"$0\" grade --format csv", LOOPGRADE_PROGRAM);
    assert_status(result, 2);
    assert_contains(result->err, "cannot write reports/report.json");
    ck_assert_str_eq(result->out, "");
    assert_file_is("reports/report.json", report);
    assert_file_is("reports/gradebook.csv", gradebook);
    assert_folder_is("reports", ".loopgrade-files gradebook.csv report.json review.csv");
}
END_TEST

START_TEST(refuses_a_place_that_cannot_be_written) {
    write_class();
    write_file("taken", "mine");
    g_autoptr(Result) result = loopgrade("grade", "--out", "taken/reports");
    assert_status(result, 2);
    assert_contains(result->err, "taken/reports");
    assert_file_is("taken", "mine");
}
END_TEST

START_TEST(replaces_neither_an_input_nor_a_folder_of_the_users) {
    write_class();
    write_file("out/gradebook.csv", "id\nsample-a\n");
    expect(2, "grade", "--out", "out", "--format", "csv", "--roster", "out/gradebook.csv");
    write_file("out/gradescope/sample-a.json", "mine");
    expect(2, "grade", "--out", "out", "--format", "gradescope");
    assert_file_is("out/gradebook.csv", "id\nsample-a\n");
    assert_folder_is("out", "gradebook.csv gradescope");
    assert_folder_is("out/gradescope", "sample-a.json");
}
END_TEST

START_TEST(replaces_no_link) {
    write_course();
    write_file("mine.json", "mine");
    ck_assert_int_eq(symlink("mine.json", "link.json"), 0);
    expect(2, "export", "--out", "link.json");
    ck_assert(g_file_test("link.json", G_FILE_TEST_IS_SYMLINK));
    assert_file_is("mine.json", "mine");
}
END_TEST

static const OutputKind PAGES = {.name = "set of pages", .manner = OUTPUT_SET};

static void commit_one_file(const char *name) {
    g_autoptr(Output) output = output_new("out", &PAGES, NULL);
    output_write(output, name, "old", 3);
    ck_assert(output_commit(output, NULL));
}

START_TEST(a_subfolder_is_replaced_whole) {
    commit_one_file("pages/a");
    commit_one_file("pages/b");
    assert_folder_is("out", ".loopgrade-files pages");
    assert_folder_is("out/pages", "b");
}
END_TEST

START_TEST(an_interrupt_leaves_nothing_behind) {
    commit_one_file("a");
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        Output *output = output_new("out", &PAGES, NULL);
        fputs("new", output_open(output, "a"));
        raise(SIGINT);
        output_commit(output, NULL);
        output_free(output);
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_folder_is("out", ".loopgrade-files a");
    assert_file_is("out/a", "old");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_write_that_fails_leaves_the_earlier_report);
    tcase_add_test(tests, refuses_a_place_that_cannot_be_written);
    tcase_add_test(tests, replaces_neither_an_input_nor_a_folder_of_the_users);
    tcase_add_test(tests, replaces_no_link);
    tcase_add_test(tests, a_subfolder_is_replaced_whole);
    tcase_add_test(tests, an_interrupt_leaves_nothing_behind);
}
