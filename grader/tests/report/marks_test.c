/* The gradebook, and the LMS's sheet written back. */
#include "report/sample.h"

START_TEST(writes_a_gradebook) {
    write_class();
    write_exercise("broken", "not C", NULL);
    expect(1, "grade", "--format", "csv");
    assert_file_is("reports/gradebook.csv",
                   "\uFEFFstudent,name,email,late,score,max_score,percent,broken,queues,race\r\n"
                   "sample-a,,,,3,3,100,,2,1\r\n"
                   "sample-b,,,,1.17,3,39,,0.67,0.5\r\n"
                   "sample-c,,,,0,3,0,,0,0\r\n"
                   "sample-d,,,,,3,,,,1\r\n");
}
END_TEST

static void write_canvas_download(void) {
    write_course();
    write_file("download/samplea_101_9001_queues.txt", QUEUES_RIGHT);
    write_file("download/sampleb_LATE_102_9002_race.txt", RACE_HALF);
    write_file("download/samplez_999_9003_race.txt", RACE_RIGHT);
}

#define CANVAS_HEADER "Student,ID,SIS User ID,SIS Login ID,Section,Essay (7)"

START_TEST(fills_a_canvas_column_to_its_scale) {
    write_canvas_download();
    write_file("canvas.csv", CANVAS_HEADER ",Quiz (8)\n"
                                           "    Points Possible,,,,,5.00,12.00\n"
                                           "\"Sample, A\",101,,,One,4.50,1\n"
                                           "\"Sample, B\",102,,,One,-1,\n"
                                           "\"Sample, C\",103,,,One,,\n"
                                           "\"Sample, D\",104,,,One,,EX\n"
                                           "\"Sample, E\",105,,,One,,7\n");
    g_autoptr(Result) result = loopgrade("grade", "--solutions", "download", "--roster",
                                         "canvas.csv", "--roster-column", "Quiz (8)");
    assert_status(result, 0);
    assert_file_is("reports/roster-graded.csv", CANVAS_HEADER ",Quiz (8)\n"
                                                              "    Points Possible,,,,,5.00,12.00\n"
                                                              "\"Sample, A\",101,,,One,4.50,8\n"
                                                              "\"Sample, B\",102,,,One,-1,2\n"
                                                              "\"Sample, C\",103,,,One,,\n"
                                                              "\"Sample, D\",104,,,One,,EX\n"
                                                              "\"Sample, E\",105,,,One,,7\n");
    assert_contains(result->err, "out of 12, so the scores out of 3 were scaled");
    assert_contains(result->out, "3 students with no mark yet");
    assert_contains(result->out, "(103): no work found");
    assert_contains(result->out, "1 late; 3 handed in nothing");
    assert_contains(result->out, "1 student not on the roster");
    assert_contains(result->out, "(999)");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    ck_assert(json_is_true(find_student(report, "103"), "absent"));
    ck_assert(cJSON_IsFalse(json_field(find_student(report, "999"), "on_roster")));
}
END_TEST

START_TEST(adds_a_canvas_column_with_its_points) {
    write_canvas_download();
    write_file("canvas.csv", CANVAS_HEADER "\n"
                                           "    Points Possible,,,,,5.00\n"
                                           "\"Sample, A\",101,,,One,4.50\n");
    expect(0, "grade", "--solutions", "download", "--roster", "canvas.csv", "--roster-column",
           "Event loop");
    assert_file_is("reports/roster-graded.csv", CANVAS_HEADER ",Event loop\n"
                                                              "    Points Possible,,,,,5.00,3\n"
                                                              "\"Sample, A\",101,,,One,4.50,2\n");
}
END_TEST

#define MOODLE_HEADER "\uFEFFIdentifier;Full name;Grade;Maximum Grade;Last modified (grade)\r\n"

START_TEST(fills_a_moodle_worksheet_as_it_was_saved) {
    write_course();
    write_file("download/Sample Å_11_assignsubmission_file/queues.txt", QUEUES_SWAPPED);
    write_file("moodle.csv", MOODLE_HEADER "Participant 11;Sample Å;;100,00;-\r\n"
                                           "Participant 12;=1+1;;100,00;-\r\n");
    expect(0, "grade", "--solutions", "download", "--roster", "moodle.csv", "--absent-mark", "0");
    assert_file_is("reports/roster-graded.csv",
                   MOODLE_HEADER "Participant 11;Sample Å;22.33;\"100,00\";-\r\n"
                                 "Participant 12;\"'=1+1\";0;\"100,00\";-\r\n");
}
END_TEST

START_TEST(work_that_the_download_lacks_gets_no_zero) {
    write_course();
    write_file("download/Sample A_11_assignsubmission_file/queues.txt", QUEUES_RIGHT);
    write_file("moodle.csv", "Tunniste,Tila,Arvosana,Enintään,Muokattu\n"
                             "Osallistuja11,Lähetetty,,3,\"1. maaliskuuta 2026, 10.00\"\n"
                             "Osallistuja12,Lähetetty,,3,\"1. maaliskuuta 2026, 11.00\"\n"
                             "Osallistuja13,Ei palautusta,,3,-\n");
    g_autoptr(Result) result = loopgrade("grade", "--solutions", "download", "--roster",
                                         "moodle.csv", "--absent-mark", "0");
    assert_status(result, 0);
    assert_file_has("reports/roster-graded.csv", "11,Lähetetty,2,3,");
    assert_file_has("reports/roster-graded.csv", "12,Lähetetty,,3,");
    assert_file_has("reports/roster-graded.csv", "13,Ei palautusta,0,3,");
    assert_contains(result->out, "1 row of the roster left without a mark\n  - Row 3 ");
}
END_TEST

START_TEST(a_roster_is_not_filled_with_zeros_for_want_of_a_class) {
    write_course();
    write_answer(_i ? "sample-a" : "reference", "queues", QUEUES_RIGHT);
    write_file("roster.csv", "ID,Score\n1,\n");
    g_autoptr(Result) result = loopgrade("grade", "--roster", "roster.csv");
    assert_status(result, 2);
    assert_contains(result->err, "--solutions");
    ck_assert(!g_file_test("reports", G_FILE_TEST_EXISTS));
}
END_TEST

/* An upload beside Sample A's, and why the absent then get no zeros. */
static const char *const MAYBE_THEIRS[][2] = {
    {"download/samplez_999_2_queues.txt", "matches no row"},
    {"download/queues.txt", "matches no row"},
    {"download/team7_102_2_queues.txt", "may be that of a group"},
};

START_TEST(no_zeros_while_some_work_may_be_an_absent_students) {
    write_course();
    write_file("download/samplea_101_1_queues.txt", QUEUES_RIGHT);
    write_file(MAYBE_THEIRS[_i][0], QUEUES_RIGHT);
    write_file("canvas.csv", CANVAS_HEADER "\n\"Sample, A\",101,,,,\n\"Sample, B\",102,,,,\n"
                                           "\"Sample, C\",103,,,,\n");
    g_autoptr(Result) result = loopgrade("grade", "--solutions", "download", "--roster",
                                         "canvas.csv", "--absent-mark", "0");
    assert_status(result, 2);
    assert_contains(result->err, MAYBE_THEIRS[_i][1]);
    ck_assert(!g_file_test("reports", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(canvas_splits_names_and_drops_some_titles) {
    write_canvas_download();
    write_file("canvas.csv", "LastName,FirstName,ID,SIS User ID,Section,Final Score quiz (8)\n"
                             "    Points Possible,,,,,\"1,500.00\"\nSample,A,101,-7,One,\n");
    g_autoptr(Result) result =
        loopgrade("grade", "--solutions", "download", "--roster", "canvas.csv");
    assert_status(result, 0);
    assert_file_has("reports/roster-graded.csv", ",One,1000\n");
    assert_contains(result->err, "Canvas will drop the column");
}
END_TEST

START_TEST(a_scale_of_words_takes_no_mark) {
    write_course();
    write_file("download/Sample A_11_assignsubmission_file/queues.txt", QUEUES_RIGHT);
    write_file("moodle.csv", "Tunniste,Nimi,Tila,Arvosana,Asteikko,Muokattu\n"
                             "Osallistuja11,Sample A,Lähetetty,,Hylätty   Hyväksytty,-\n");
    g_autoptr(Result) result =
        loopgrade("grade", "--solutions", "download", "--roster", "moodle.csv");
    assert_status(result, 2);
    assert_contains(result->err, "not a number of points");
}
END_TEST

START_TEST(unplaced_work_is_reviewed_and_listed_first) {
    write_course();
    write_file("download/samplea_101_1_answers.txt",
               "## queues\n" QUEUES_RIGHT "## race\n" RACE_RIGHT);
    write_file("download/samplea_101_2_photo.png", "");
    write_file("download/sampleb_102_3_scan.pdf", "");
    g_autoptr(Result) result = loopgrade("grade", "--solutions", "download");
    assert_status(result, 0);
    assert_contains(result->out, "2 unreadable answers to review\n  - 102, ");
    const char *losses = strstr(result->out, "1 item not graded that may hold missing answers");
    ck_assert_ptr_nonnull(losses);
    assert_contains(losses, "1 item handed in, but not graded\n  - samplea_101_2_photo.png");
    assert_file_has("reports/review.csv", "scan.pdf may hold it");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, work_that_the_download_lacks_gets_no_zero);
    tcase_add_loop_test(tests, a_roster_is_not_filled_with_zeros_for_want_of_a_class, 0, 2);
    tcase_add_loop_test(tests, no_zeros_while_some_work_may_be_an_absent_students, 0,
                        G_N_ELEMENTS(MAYBE_THEIRS));
    tcase_add_test(tests, canvas_splits_names_and_drops_some_titles);
    tcase_add_test(tests, a_scale_of_words_takes_no_mark);
    tcase_add_test(tests, unplaced_work_is_reviewed_and_listed_first);
    tcase_add_test(tests, writes_a_gradebook);
    tcase_add_test(tests, fills_a_canvas_column_to_its_scale);
    tcase_add_test(tests, adds_a_canvas_column_with_its_points);
    tcase_add_test(tests, fills_a_moodle_worksheet_as_it_was_saved);
}
