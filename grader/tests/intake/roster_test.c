/* Rosters, and finding each student's row. */
#include "intake/reading.h"

#define CANVAS_HEADER "Student,ID,SIS User ID,SIS Login ID,Section,"
static const char CANVAS[] = CANVAS_HEADER "Quiz (4711),Current Score\n"
                                           ",,,,,Manual Posting,\n"
                                           "    Points Possible,,,,,10.00,(read only)\n"
                                           "\"A, Sample\",11,0071,sa,One,,\n"
                                           "\"A, Sample\",12,0072,sa2,One,,\n"
                                           "\"Bé, Sample\",13,0073,sb@example.org,One,,\n"
                                           "\"Student, Test\",14,,abc,One,,\n";

static const char MOODLE[] =
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (submission)\n"
    "Participant 21,Sample One,a@example.org,Submitted for grading - 2 hours "
    "late,5,100.00,\"Monday, 2 March 2026, 1:00 AM\"\n"
    "Participant 22,Sample Two,b@example.org,Submitted for grading,,100.00,\"Sunday, 1 March 2026, "
    "1:00 PM\"\n"
    "Participant 23,Sample Three,c@example.org,No submission - Assignment is overdue by: 2 "
    "days,,100.00,-\n";

static Reading *join(const char *roster, const char *const *files) {
    write_file("roster.csv", roster);
    write_files("class", files);
    return read_as("class", (How){.roster = "roster.csv"});
}

START_TEST(canvas_matches_by_its_own_id_alone) {
    g_autoptr(Reading) reading =
        join(CANVAS, FILES("asample_12_1_race.txt", "x", "bésample_71_2_race.txt", "y"));
    assert_students(reading,
                    "11 <A, Sample> absent @4:\n12 <A, Sample> @5: race=x\n"
                    "13 <Bé, Sample> {sb@example.org} absent @6:\n71 <bésample>: race=y\n");
}
END_TEST

START_TEST(a_folder_matches_any_id_or_the_name) {
    g_autoptr(Reading) reading =
        join(CANVAS, FILES("71/", "", "SA2/", "", "sample-bé/", "", "other/", ""));
    assert_students(reading, "71 <A, Sample> @4:\nSA2 <A, Sample> @5:\nother:\n"
                             "sample-bé <Bé, Sample> {sb@example.org} @6:\n");
    assert_contains(reading->notes, "sample-bé: Matched to row 6 of the roster by name alone.");
}
END_TEST

START_TEST(a_doubtful_row_gets_neither_a_mark_nor_a_zero) {
    g_autoptr(Reading) reading = join(CANVAS, FILES("Sample A/", "", "13/", "", "73/", ""));
    assert_students(reading, "13:\n73:\nSample A:\n");
    assert_contains(reading->notes, "Row 4 of the roster (11) gets no mark");
    assert_contains(reading->notes, "Row 6 of the roster (13) gets no mark");
}
END_TEST

START_TEST(moodles_worksheet_tells_who_was_late) {
    g_autoptr(Reading) reading = join(MOODLE, FILES("Sample One_21_assignsubmission_file/", "",
                                                    "Sample Two_22_assignsubmission_file/", "",
                                                    "Team Red_23_assignsubmission_file/", ""));
    assert_students(
        reading, "21 <Sample One> {a@example.org} late @2:\n22 <Sample Two> {b@example.org} @3:\n"
                 "23 <Team Red>:\n23 (roster row 4) <Sample Three> {c@example.org} absent @4:\n");
    g_autoptr(Reading) with_due =
        read_as("class", (How){.roster = "roster.csv", .options.due = "2026-03-01 12:00"});
    assert_contains(with_due->students, "{b@example.org} late");
    g_autoptr(Reading) no_times = read_as("class", (How){.options.due = "2026-03-01 12:00"});
    assert_contains(no_times->notes, "--due marks nobody");
}
END_TEST

START_TEST(a_participants_number_is_no_user_id) {
    g_autoptr(Reading) reading =
        join("First name,Last name,ID number\nAnn,Sample,22\nBo,Example,21\n",
             FILES("Ann Sample_21_assignsubmission_file/", ""));
    assert_students(reading, "21 <Ann Sample> @2:\n21 (roster row 3) <Bo Example> absent @3:\n");
}
END_TEST

START_TEST(a_sheet_matches_by_address_but_not_against_its_ids) {
    write_file("roster.csv", "ID;Name;Email\n1;Sample A;a@example.org\n2;Sample B;\n");
    write_file("sheet.csv", "ID,Name,Email,race\n8,A,A@example.org,x\n9,Sample B,,y\n");
    g_autoptr(Reading) reading = read_as("sheet.csv", (How){.roster = "roster.csv"});
    assert_students(
        reading,
        "2 <Sample B> absent @3:\n8 <A> {A@example.org} @2: race=x\n9 <Sample B>: race=y\n");
}
END_TEST

#define ABSENT_A "1 <Sample A> {a@example.org} absent @2:\n"
static const char *const TYPED_IDS[][2] = {
    {"2,Sample A,a@example.org", "2 <Sample A> {a@example.org}: race=x\n"},
    {"2,,a@example.org", "2 {a@example.org}: race=x\n"},
    {"2,\"A, Sample\",", "2 <A, Sample>: race=x\n"},
    {"2,Sample A,home@example.net", "2 <Sample A> {home@example.net}: race=x\n"},
    {"2,,home@example.net", ABSENT_A "2 {home@example.net}: race=x\n"},
    {"2,Example B,home@example.net", ABSENT_A "2 <Example B> {home@example.net} @3: race=x\n"},
    {"2,,b@example.net", ABSENT_A "2 <Example B> {b@example.net} @3: race=x\n"},
    {"2,Sample A,B@example.org", ABSENT_A "2 <Sample A> {B@example.org} @3: race=x\n"},
    {"2,Nickname,", ABSENT_A "2 <Nickname> {b@example.org} @3: race=x\n"},
};

START_TEST(a_mistyped_id_gives_nobody_the_mark) {
    write_file("roster.csv",
               "ID,Name,Email\n1,Sample A,a@example.org\n2,Example B,b@example.org\n");
    g_autofree char *sheet = g_strdup_printf("ID,Name,Email,race\n%s,x\n", TYPED_IDS[_i][0]);
    write_file("sheet.csv", sheet);
    g_autoptr(Reading) reading = read_as("sheet.csv", (How){.roster = "roster.csv"});
    assert_students(reading, TYPED_IDS[_i][1]);
    ck_assert_int_eq(strstr(reading->notes, "Row 3 of the roster (2) gets no mark") == NULL,
                     strstr(reading->students, "@3") != NULL);
}
END_TEST

START_TEST(a_bare_list_has_no_header) {
    g_autoptr(Reading) reading =
        join("student1\n\nstudent2\nstudent2\n```\n", FILES("student1/", "", "other/", ""));
    assert_students(reading, "other:\nstudent1 @1:\nstudent2 absent @3:\n");
}
END_TEST

static const struct {
    const char *sheet;
    char *option;
    int column;
    const char *new_column;
    double out_of;
} MARK_COLUMNS[] = {
    {CANVAS, NULL, 5, NULL, 10},
    {CANVAS, "Week 2", 7, "Week 2", 0},
    {CANVAS_HEADER "Quiz (1)\nA,11,,,,7\n", NULL, 6, "loopgrade", 0},
    {CANVAS_HEADER "Quiz (1),Exam (2)\nA,11,,,,,\n", NULL, 7, "loopgrade", 0},
    {CANVAS_HEADER "Quiz (1),Exam (2)\nPoints Possible,,,,,5,\"7,5\"\nA,11,,,,,3\n", "exam", 6,
     NULL, 7.5},
    {CANVAS_HEADER "Quiz (1)\n,,,,,Manuell\nMögliche Punkte,,,,,8\nA,11,,,,\n", NULL, 5, NULL, 8},
    {CANVAS_HEADER "Quiz (1)\nA,11,,,,\nPoints Possible,,,,,8\n", NULL, 5, NULL, 8},
    {MOODLE, NULL, 4, NULL, 100},
    {"ID;Vollständiger Name;Status;Bewertung;Bestwertung\nTeilnehmer/in5;A;;;20,00\n", NULL, 3,
     NULL, 20},
    {"Email,Score\na@example.org,\n", NULL, 1, NULL, 0},
    {"Email,Score\na@example.org,3\n", NULL, 2, "loopgrade", 0},
};

static Roster *read_for_marks(const char *column, GError **error) {
    IntakeOptions options = {.roster_column = (char *)column};
    g_autoptr(Roster) roster = roster_read("roster.csv", &options, error);
    return roster && roster_find_marks(roster, &options, error) ? g_steal_pointer(&roster) : NULL;
}

START_TEST(other_marks_are_never_overwritten_unasked) {
    write_file("roster.csv", MARK_COLUMNS[_i].sheet);
    g_autoptr(GError) error = NULL;
    g_autoptr(Roster) roster = read_for_marks(MARK_COLUMNS[_i].option, &error);
    ck_assert_msg(roster, "%s", error->message);
    ck_assert_int_eq(roster->mark_column, MARK_COLUMNS[_i].column);
    ck_assert_pstr_eq(roster->new_column, MARK_COLUMNS[_i].new_column);
    ck_assert_double_eq(roster->out_of, MARK_COLUMNS[_i].out_of);
}
END_TEST

START_TEST(a_refusal_names_the_cause) {
    static const char *const CASES[][3] = {{"", "lists no students"},
                                           {"ID,Name\n", "lists no students"},
                                           {"Wer,Kurs\nA,B\n", "has no column headed"},
                                           {CANVAS, "says who the students are", "ID"},
                                           {MOODLE, "\"Mark\" is not the heading", "Mark"}};
    write_file("roster.csv", CASES[_i][0]);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(read_for_marks(CASES[_i][2], &error));
    assert_contains(error->message, CASES[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, canvas_matches_by_its_own_id_alone);
    tcase_add_test(tests, a_folder_matches_any_id_or_the_name);
    tcase_add_test(tests, a_doubtful_row_gets_neither_a_mark_nor_a_zero);
    tcase_add_test(tests, moodles_worksheet_tells_who_was_late);
    tcase_add_test(tests, a_participants_number_is_no_user_id);
    tcase_add_test(tests, a_sheet_matches_by_address_but_not_against_its_ids);
    tcase_add_loop_test(tests, a_mistyped_id_gives_nobody_the_mark, 0, G_N_ELEMENTS(TYPED_IDS));
    tcase_add_test(tests, a_bare_list_has_no_header);
    tcase_add_loop_test(tests, other_marks_are_never_overwritten_unasked, 0,
                        G_N_ELEMENTS(MARK_COLUMNS));
    tcase_add_loop_test(tests, a_refusal_names_the_cause, 0, 5);
}
