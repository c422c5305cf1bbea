/* --format moodle: each page goes to its own student, or to nobody. */
#include "report/sample.h"

#include <archive.h>
#include <archive_entry.h>

#define GRADE "grade", "--only", "queues", "--solutions", "download", "--format", "moodle"
#define HEADER "Identifier,Full name,Status,Group,Grade,Maximum grade\n"

/* A line for each file: its number, as Moodle reads it, and its page's title. */
static void assert_zip_is(const char *expected) {
    g_autoptr(GString) found = g_string_new(NULL);
    struct archive *zip = archive_read_new();
    archive_read_support_format_zip(zip);
    ck_assert_int_eq(archive_read_open_filename(zip, "reports/moodle-feedback.zip", 4096), 0);
    for (struct archive_entry *entry = NULL; archive_read_next_header(zip, &entry) == ARCHIVE_OK;) {
        g_auto(GStrv) parts = g_strsplit(archive_entry_pathname(entry), "_", 3);
        ck_assert_str_eq(parts[2], "assignsubmission_file_feedback.html");
        char top[2000] = {0};
        archive_read_data(zip, top, sizeof top - 1);
        assert_contains(top, "<title>");
        const char *title = strstr(top, "<title>") + strlen("<title>");
        g_string_append_printf(found, "%s %.*s\n", parts[1], (int)strcspn(title, "<"), title);
    }
    archive_read_free(zip);
    ck_assert_str_eq(found->str, expected);
}

START_TEST(a_page_goes_back_under_the_downloads_number) {
    write_course();
    write_file("download/Sample Å_11_assignsubmission_file/queues.txt", QUEUES_RIGHT);
    write_file("download/Sample B_12_assignsubmission_file/queues.pdf", "");
    write_file("download/13/queues.txt", QUEUES_RIGHT);
    g_autoptr(Result) result = loopgrade(GRADE);
    assert_status(result, 0);
    assert_zip_is("11 Feedback for Sample Å (11)\n");
    assert_contains(result->out, "Sample B (12): an answer waits for review");
    assert_contains(result->out, "13: neither a download from Moodle");
}
END_TEST

START_TEST(the_worksheet_numbers_work_that_came_another_way) {
    write_course();
    write_file("download/Sample A/queues.txt", QUEUES_RIGHT);
    write_file("sheet.csv", "Identifier,Full name,Grade\nParticipant 5,Sample A,\n"
                            "Participant 6,Sample B,\n");
    expect(0, GRADE, "--roster", "sheet.csv");
    assert_zip_is("5 Feedback for Sample A\n");
}
END_TEST

START_TEST(a_group_gets_one_page_if_it_is_true_of_all) {
    write_course();
    write_file("download/Red_1_assignsubmission_file/queues.txt", QUEUES_RIGHT);
    write_file("download/Blue_2_assignsubmission_file/queues.txt", QUEUES_SWAPPED);
    write_file("download/Green_21_assignsubmission_file/queues.txt", QUEUES_RIGHT);
    write_file("sheet.csv", HEADER "Participant 21,Sample A,Submitted,Red,,20\n"
                                   "Participant 22,Sample B,Submitted,Red,,20\n"
                                   "Participant 23,Sample C,Submitted,Blue,,20\n"
                                   "Participant 24,Sample D,Submitted,Blue,,20\n"
                                   "Participant 25,Sample E,Submitted,Green,,20\n");
    write_file("appeals.csv", "student,exercise,score,reason\n23,queues,2,private\n");
    g_autoptr(Result) result =
        loopgrade(GRADE, "--roster", "sheet.csv", "--overrides", "appeals.csv");
    assert_status(result, 0);
    assert_zip_is("1 Feedback for Red\n");
    assert_contains(result->out, "the group Blue");
    assert_contains(result->out, "Sample E (25): neither");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_page_goes_back_under_the_downloads_number);
    tcase_add_test(tests, the_worksheet_numbers_work_that_came_another_way);
    tcase_add_test(tests, a_group_gets_one_page_if_it_is_true_of_all);
}
