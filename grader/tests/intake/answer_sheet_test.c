#include "intake/reading.h"

#define SHEET(id, boxes) "loopgrade answer sheet 1\nstudent: " id "\n" boxes "end\n"
#define TWO_BOXES "## race\n| a\n| b\n## timers\n| c\n"
#define ALL_IN_REVIEW "01-stack=! race=! timers=! timers-2=!"

START_TEST(nothing_typed_can_pass_for_the_sheet_itself) {
    write_files("class", FILES("s1/answers.txt",
                               SHEET("s1", "## 01-stack\n## race\n| ## timers\n| end\n| | x\n"
                                           "| student: s2\n| timers-2\n## timers\n| c\n")));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: race=## timers/end/| x/student: s2/timers-2 timers=c\n");
    ck_assert_str_eq(reading->strays, "");
}
END_TEST

START_TEST(survives_editors_and_any_name) {
    write_files(
        "class",
        FILES("s1/answers.txt",
              "\xEF\xBB\xBFloopgrade\u00A0answer sheet 1\r\n\r\nstudent:\u00A0s1 \r\n## race\r\n"
              "| a\r\n|\r\n| b\r\n\r\n## timers\r\n| c\r\nend",
              "s2/race.txt", SHEET("s2", TWO_BOXES), "s3/homework.txt", SHEET("", TWO_BOXES),
              "s4.txt", SHEET("S4", TWO_BOXES)));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: race=a/b timers=c\ns2: race=a/b timers=c\n"
                             "s3: race=a/b timers=c\ns4: race=a/b timers=c\n");
}
END_TEST

static const char *const DAMAGED[] = {
    "loopgrade answer sheet 1\nstudent: s1\n" TWO_BOXES,
    "loopgrade answer sheet 2\nstudent: s1\n" TWO_BOXES "end\n",
    "loopgrade answer sheet 1\n" TWO_BOXES "end\n",
    "Here it is.\n" SHEET("s1", TWO_BOXES),
    SHEET("s1", TWO_BOXES) "| d\n",
    SHEET("s1", TWO_BOXES "d\n"),
    SHEET("s1", "| a\n" TWO_BOXES),
    SHEET("s1", TWO_BOXES "## race\n| b\n"),
    "loopgrade answer sheet 1 student: s1 ## race | a | b end",
};

START_TEST(a_damaged_sheet_waits_for_a_person) {
    write_files("class", FILES("s1/answers.txt", DAMAGED[_i]));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: " ALL_IN_REVIEW "\n");
    assert_contains(reading->details, "sheet.html");
}
END_TEST

START_TEST(an_exercise_is_known_by_its_exact_name) {
    write_files("class", FILES("s1/answers.txt", SHEET("s1", "## Race\n| a\n## timers\n| c\n")));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: 01-stack=! race=! timers=c timers-2=!\n");
    assert_contains(reading->strays, "no exercise \"Race\"");
}
END_TEST

START_TEST(loose_sheets_belong_to_their_ids) {
    write_files("class", FILES("answers.txt", SHEET("s1", "## race\n| a\n"), "answers (1).txt",
                               SHEET("s2", "## race\n| b\n"), "answers (2).txt",
                               SHEET("s3", "## race\n| c\n"), "answers (3).txt",
                               SHEET("s3", "## race\n| d\n"), "answers (4).txt",
                               SHEET("", "## race\n| e\n")));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: race=a\ns2: race=b\ns3: race=!\n");
    assert_contains(reading->strays, "answers (4).txt");
}
END_TEST

START_TEST(a_zipped_folder_of_sheets_is_a_class) {
    write_archive("class.zip", FILES("week 1/answers.txt", SHEET("s1", "## race\n| a\n"),
                                     "week 1/answers (1).txt", SHEET("s2", "## timers\n| b\n")));
    g_autoptr(Reading) reading = read_class("class.zip");
    assert_students(reading, "s1: race=a\ns2: timers=b\n");
}
END_TEST

START_TEST(an_id_never_moves_work_to_another_student) {
    write_files("class", FILES("s1/answers.txt", SHEET("s1", "## race\n| a\n"), "s2/answers.txt",
                               SHEET("S1", "## race\n| b\n"), "s3/answers.txt",
                               SHEET("20250003", "## race\n| c\n")));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "s1: race=a\ns2: " ALL_IN_REVIEW "\ns3: race=c\n");
    assert_contains(reading->details, "another student's");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, nothing_typed_can_pass_for_the_sheet_itself);
    tcase_add_test(tests, survives_editors_and_any_name);
    tcase_add_loop_test(tests, a_damaged_sheet_waits_for_a_person, 0, G_N_ELEMENTS(DAMAGED));
    tcase_add_test(tests, an_exercise_is_known_by_its_exact_name);
    tcase_add_test(tests, loose_sheets_belong_to_their_ids);
    tcase_add_test(tests, a_zipped_folder_of_sheets_is_a_class);
    tcase_add_test(tests, an_id_never_moves_work_to_another_student);
}
