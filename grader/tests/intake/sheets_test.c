/* Response sheets. */
#include "intake/reading.h"
#include "intake/timestamp.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long texts are in pieces

static Reading *read_sheet(const char *text, IntakeOptions options) {
    write_file("responses.csv", text);
    return read_as("responses.csv", (How){.options = options});
}
#define NO_OPTIONS ((IntakeOptions){0})

static const char *const SAME_SHEET[] = {
    "Student,race,timers\na,\"x, 1\ny\",z\nb,,w\n",
    "\xEF\xBB\xBFSTUDENT;Who wins?;Timers\r\na;\"x, 1\r\ny\";z\r\nb;;w",
    "student\trace\ttimers\ra\t\"x, 1\ny\"\tz\rb\t\tw\r",
    "sep=;\nstudent;race;timers\na;\"x, 1\ny\";z\nb;;w\n",
    "Quiz 3, responses,\nDate,2026-03-01,\n,,\n,Student, 2. race ,timers,\n\n,b "
    ",-,w,\n,,,\n,a,\"x, 1\ny\",z,\n",
    "student,race,timers\na,\"x, 1\ny\",z\nstudent,race,timers\nb,,w\nTotal,1,2\n",
    "student,race,timers,race\na,\"x, 1\ny\",z,\nb,,w,\n",
};

START_TEST(the_way_it_is_saved_changes_nothing) {
    g_autoptr(Reading) reading = read_sheet(SAME_SHEET[_i], NO_OPTIONS);
    assert_students(reading, "a: race=x, 1/y timers=z\nb: timers=w\n");
}
END_TEST

static const char *const PLATFORMS[][2] = {
    {"Timestamp,Email Address,Score,Who wins?\n2/16/2026 7:37:57,A@example.org,0 / 1,new\n"
     "2/3/2026 9:00:00,a@example.org,0 / 1,old\n",
     "a@example.org {A@example.org}: race=new\n"},
    {"Timestamp,Username,Total score,race,race [Score],race [Feedback]\n"
     "2026/10/04 1:15:00 PM GMT+5:30,a@example.org,0,new,-- / 0,\n"
     "2026/10/04 10:15:00 AM GMT+5:30,a@example.org,0,old,-- / 0,\n",
     "a@example.org: race=new\n"},
    {"ID,Start time,Completion time,Email,Name,race,Points - race,Feedback - race\n"
     "1,3/14/26 9:00:00,3/14/26 9:05:00,a@example.org,Sample A,old,1,\n"
     "2,3/15/26 9:00:00,3/15/26 9:05:00,a@example.org,Sample A,new,1,\n",
     "a@example.org <Sample A>: race=new\n"},
    {"Id,Start time,Completion time,Email,Name,Name2,race\n1,,,anonymous,,Sample "
     "A,x\n2,,,anonymous,,Sample B,y\n",
     "Sample A <Sample A>: race=x\nSample B <Sample B>: race=y\n"},
    {"Surname,First name,ID number,Email address,State,Started on,Completed,Time "
     "taken,Grade/10.00,Question 1,Response 1\n"
     "A,Sample,,a@example.org,Finished,,1 March 2026  1:39 PM,,,Who wins?,'- new\n"
     "A,Sample,,a@example.org,Finished,,28 February 2026  2:39 PM,,,Who wins?,old\n"
     "A,Sample,,a@example.org,In progress,,-,,,Who wins?,-\n",
     "a@example.org <Sample A>: race=- new\n"},
    {"name,id,sis_id,section,section_id,submitted,attempt,4711: race,1.0,n correct,n "
     "incorrect,score\n"
     "Sample A,11,s1,One,5,2026-03-02 10:00:00 UTC,2,new,0,0,0,0\n"
     "Sample A,12,s2,One,5,2026-03-01 11:00:00 UTC,1,other,0,0,0,0\n"
     "Sample A,11,s1,One,5,2026-03-01 10:00:00 UTC,1,old,0,0,0,0\n",
     "11 <Sample A>: race=new\n12 <Sample A>: race=other\n"},
    {"Отметка времени,Адрес электронной почты,race\n02.03.2026 9:00:00,a@example.org,new\n"
     "03.02.2026 9:00:00,a@example.org,old\n",
     "a@example.org: race=new\n"},
};

START_TEST(each_platforms_sheet_needs_no_option) {
    g_autoptr(Reading) reading = read_sheet(PLATFORMS[_i][0], NO_OPTIONS);
    assert_students(reading, PLATFORMS[_i][1]);
    ck_assert_str_eq(reading->strays, "");
    assert_lacks(reading->notes, "review");
}
END_TEST

START_TEST(google_forms_zip_is_its_sheet) {
    write_archive("quiz.csv.zip", FILES("quiz.csv", "Username,race\na,x\n"));
    g_autoptr(Reading) reading = read_class("quiz.csv.zip");
    assert_students(reading, "a: race=x\n");
}
END_TEST

START_TEST(options_name_the_columns) {
    static const char SHEET[] = "Who,Student ID,Is a=b?,Response 2,Remarks\na,1,x,y,hello\n";
    char *columns[] = {"is A=B=race", "D=timers", NULL};
    g_autoptr(Reading) reading =
        read_sheet(SHEET, (IntakeOptions){.student_column = "who", .columns = columns});
    assert_students(reading, "a: race=x timers=y\n");
    assert_contains(reading->details, "race from row 2, column C");
    assert_contains(reading->strays, "column E (\"Remarks\") []");
    assert_contains(reading->notes, "01-stack, timers-2.");

    g_autoptr(Reading) unmapped = read_sheet(SHEET, NO_OPTIONS);
    assert_refused(unmapped, "column D (\"Response 2\")");
    g_autoptr(Reading) no_column =
        read_sheet(SHEET, (IntakeOptions){.columns = (char *[]){"Z=race", NULL}});
    assert_refused(no_column, "\"Z\" is not the heading");
    g_autoptr(Reading) no_exercise =
        read_sheet(SHEET, (IntakeOptions){.columns = (char *[]){"D=timres", NULL}});
    assert_refused(no_exercise, "Did you mean timers?");
}
END_TEST

START_TEST(the_best_column_names_the_student) {
    static const char *const CASES[][2] = {
        {"Name,Student,User name,E-mail,ID,race\nn,s,u,e@example.org,7,x", "7 <n> {e@example.org}"},
        {"Name,Student,User name,E-mail,race\nn,s,u,e@example.org,x", "e@example.org <n>"},
        {"Name,Student,User name,race\nn,s,u,x", "u <n>"},
        {"Name,Student,race\nn,s,x", "s <n>"},
        {"Last name,First name,race\nl,f,x", "f l <f l>"},
    };
    g_autoptr(Reading) reading = read_sheet(CASES[_i][0], NO_OPTIONS);
    g_autofree char *expected = g_strdup_printf("%s: race=x\n", CASES[_i][1]);
    assert_students(reading, expected);
}
END_TEST

#define TWO_ATTEMPTS "Timestamp,Student,race\n2/3/2026 9:00,a,first\n3/2/2026 9:00,a,second\n"

START_TEST(the_whole_column_tells_day_from_month) {
    g_autoptr(Reading) day_first = read_sheet(TWO_ATTEMPTS "13/2/2026 9:00,b,\n", NO_OPTIONS);
    assert_students(day_first, "a: race=first\nb:\n");
    assert_contains(day_first->notes, "an exercise counts. The last is row 2.\n");
    g_autoptr(Reading) month_first = read_sheet(TWO_ATTEMPTS "2/13/2026 9:00,b,\n", NO_OPTIONS);
    assert_students(month_first, "a: race=second\nb:\n");
    assert_lacks(month_first->notes, "review");

    g_autoptr(Reading) unclear = read_sheet(TWO_ATTEMPTS, (IntakeOptions){.due = "2026-02-15"});
    assert_students(unclear, "a: race=!\n");
    assert_contains(unclear->notes, "--date-order");
    assert_contains(unclear->notes, "a: The time in row 3 does not tell whether the work was late");
    g_autoptr(Reading) told =
        read_sheet(TWO_ATTEMPTS, (IntakeOptions){.due = "15/2/2026", .date_order = "dmy"});
    assert_students(told, "a late: race=first\n");
}
END_TEST

START_TEST(work_is_late_by_its_time_or_its_mark) {
    static const char SHEET[] = "Submitted,Student,Late,race\n2026-03-01 23:59:00 UTC,a,no,\n"
                                "2026-03-02 00:00:01 UTC,b,,\n2026-03-01 08:00:00 UTC,c,Yes,\n";
    static const char *const CASES[][2] = {
        {"2026-03-01 23:59", "a:\nb late:\nc late:\n"},
        {"2026-03-01", "a:\nb late:\nc late:\n"},
        {"2026-03-01T23:59-05:00", "a:\nb:\nc late:\n"},
        {"1 March 2026 11:58 pm", "a late:\nb late:\nc late:\n"}};
    g_autoptr(Reading) reading = read_sheet(SHEET, (IntakeOptions){.due = (char *)CASES[_i][0]});
    assert_students(reading, CASES[_i][1]);
}
END_TEST

static const char *const ONE_TIME[] = {
    "2026-03-14 15:09:00",
    "2026-03-14T15:09:00.000Z",
    "2026/03/14 3:09:00 PM GMT+5:30",
    "14/3/26 15:09",
    "14.03.2026, 15:09",
    "Saturday, 14 March 2026, 3:09 PM",
    "Mar 14th, 2026 at 3:09pm",
    "14-Mar-26 3:09 p.m. EST",
    "2026年3月14日 下午3:09",
    "46095.63125",
    "1773500940",
    "1773500940000",
    "15:09 14/03/2026",
    "2026-03-14 15:09-0500",
};

START_TEST(times_are_read_as_people_write_them) {
    Timestamp time = timestamp_parse(ONE_TIME[_i]);
    ck_assert_msg(time.valid, "%s", ONE_TIME[_i]);
    ck_assert_int_eq(time.clock[DAY_FIRST], 1773500940);
}
END_TEST

START_TEST(what_is_no_time_is_not_read_as_one) {
    static const char *const TEXTS[] = {"",     "-",    "soon", "31/2/2026", "2026-03-14 25:00",
                                        "14/3", "15:09"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        ck_assert_msg(!timestamp_parse(TEXTS[i]).valid, "%s", TEXTS[i]);
    }
    ck_assert_int_eq(timestamp_parse("1/1/1970 12:30 AM").clock[MONTH_FIRST], 1800);
}
END_TEST

START_TEST(nobody_replaces_the_work_of_another) {
    g_autoptr(Reading) reading = read_sheet("ID,Email,race\n7,a@example.org,x\n7,b@example.org,y\n"
                                            ",c@example.org,z\n1.23457E+11,,v\n,,w\n",
                                            NO_OPTIONS);
    assert_students(
        reading,
        "7 (a@example.org) {a@example.org}: race=x\n7 (b@example.org) {b@example.org}: race=y\n"
        "c@example.org: race=z\n");
    assert_contains(reading->strays, "row 5 []");
    assert_contains(reading->strays, "row 6 []");
    g_autoptr(Reading) two_ids =
        read_sheet("race,ID,Email\n\"```\nx\",1,a@example.org\ny,2,a@example.org\n", NO_OPTIONS);
    assert_students(two_ids, "1 {a@example.org}: race=```/x\n2 {a@example.org}: race=y\n");
    assert_contains(two_ids->notes, "one e-mail address but different ids");
    g_autoptr(Reading) by_name = read_sheet("Name,race\nSample A,x\nSample A,y\n", NO_OPTIONS);
    assert_students(by_name,
                    "Sample A (row 2) <Sample A>: race=x\nSample A (row 3) <Sample A>: race=y\n");
}
END_TEST

START_TEST(a_row_that_is_out_of_line_is_not_graded) {
    g_autoptr(Reading) reading =
        read_sheet("Student,race,timers\na,x,y,z\nb,say \"x\",'-1'\n", NO_OPTIONS);
    assert_students(reading, "a: race=! timers=!\nb: race=say \"x\" timers='-1'\n");
}
END_TEST

START_TEST(another_encoding_must_be_named) {
    static const char SHEET[] = "Student;race\nzo\xEB;x\n";
    g_autoptr(Reading) unnamed = read_sheet(SHEET, NO_OPTIONS);
    assert_refused(unnamed, "--encoding");
    g_autoptr(Reading) named = read_sheet(SHEET, (IntakeOptions){.encoding = "windows-1252"});
    assert_students(named, "zoë: race=x\n");
    g_autoptr(Reading) unknown = read_sheet(SHEET, (IntakeOptions){.encoding = "nonsense"});
    assert_refused(unknown, "--encoding nonsense");
}
END_TEST

static const struct {
    const char *sheet, *message;
    IntakeOptions options;
} REFUSALS[] = {
    {"", "no rows"},
    {"Student,race\n", "no rows"},
    {"x\ny\n", "no header"},
    {"Who,race\na,x\n", "--student-column"},
    {"Student,race\na,\"x\nb,y\n", "row 2: a quoted cell"},
    {"Student,race\r\n\r\na,\"x\" \"y\"\r\nb,\"z\"\r\n", "row 3: a quoted cell"},
    {"Student,race\na,x\n", "--time-column", {.due = "2026-03-01"}},
    {TWO_ATTEMPTS, "day or the month first", {.due = "1/3/2026"}},
    {TWO_ATTEMPTS, "is no date", {.due = "Friday"}},
    {TWO_ATTEMPTS, "dmy or mdy", {.date_order = "ymd"}},
};

START_TEST(a_refusal_names_the_cause) {
    g_autoptr(Reading) reading = read_sheet(REFUSALS[_i].sheet, REFUSALS[_i].options);
    assert_refused(reading, REFUSALS[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_way_it_is_saved_changes_nothing, 0, G_N_ELEMENTS(SAME_SHEET));
    tcase_add_loop_test(tests, each_platforms_sheet_needs_no_option, 0, G_N_ELEMENTS(PLATFORMS));
    tcase_add_test(tests, google_forms_zip_is_its_sheet);
    tcase_add_test(tests, options_name_the_columns);
    tcase_add_loop_test(tests, the_best_column_names_the_student, 0, 5);
    tcase_add_test(tests, the_whole_column_tells_day_from_month);
    tcase_add_loop_test(tests, work_is_late_by_its_time_or_its_mark, 0, 4);
    tcase_add_loop_test(tests, times_are_read_as_people_write_them, 0, G_N_ELEMENTS(ONE_TIME));
    tcase_add_test(tests, what_is_no_time_is_not_read_as_one);
    tcase_add_test(tests, nobody_replaces_the_work_of_another);
    tcase_add_test(tests, a_row_that_is_out_of_line_is_not_graded);
    tcase_add_test(tests, another_encoding_must_be_named);
    tcase_add_loop_test(tests, a_refusal_names_the_cause, 0, G_N_ELEMENTS(REFUSALS));
}

// NOLINTEND(bugprone-suspicious-missing-comma)
