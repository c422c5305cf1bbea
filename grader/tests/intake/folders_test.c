/* Students' folders, the names of their files, and answers.txt. */
#include "intake/reading.h"

#include <sys/stat.h>
#include <unistd.h>

START_TEST(students_are_sorted_and_the_reference_is_none) {
    write_files("class", FILES("b/race.txt", "\xEF\xBB\xBFx\r\ny\r\n", "a/timers.txt", "z",
                               "a/race.txt", " \n\n", "empty/", "", "reference/race.txt", "x"));
    g_autoptr(Reading) reading = read_class("class/");
    assert_students(reading, "a: timers=z\nb: race=x/y\nempty:\n");
    assert_contains(reading->details, "race from b/race.txt");
    ck_assert_str_eq(reading->strays, "");
}
END_TEST

static const char *const NAMES[][2] = {
    {"RACE.TXT", "race"},         {"race.txt.txt", "race"},       {"race", "race"},
    {"race.md", "race"},          {"race-1.txt", "race"},         {"race (2).txt", "race"},
    {"race.txt (1).txt", "race"}, {"race - Copy.txt", "race"},    {"race_v2.txt", "race"},
    {"race.js.txt", "race"},      {"Who wins.txt", "race"},       {"1_Stack.txt", "01-stack"},
    {"stack.txt", "01-stack"},    {"timers-2.txt", "timers-2"},   {"Timers_2.txt", "timers-2"},
    {"timers (2).txt", "timers"}, {"timers-2-1.txt", "timers-2"}, {"week 1/race.txt", "race"},
    {"race/answer.txt", "race"},
};

START_TEST(a_file_is_known_however_its_name_is_spelled) {
    write_files("class/a", FILES(NAMES[_i][0], "x"));
    write_files("class/b", FILES("timers.txt", "y"));
    g_autoptr(Reading) reading = read_class("class");
    g_autofree char *expected = g_strdup_printf("a: %s=x\nb: timers=y\n", NAMES[_i][1]);
    assert_students(reading, expected);
}
END_TEST

START_TEST(litter_is_skipped_and_the_rest_is_listed) {
    write_files("class", FILES("a/race.txt", "x", "a/._race.txt", "junk", "a/race.txt~", "old",
                               "a/.DS_Store", "", "__MACOSX/a/._race.txt", "", "a/timres.txt", "y",
                               "notes.pdf", "", "race.txt", "z"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: 01-stack=! race=x timers=! timers-2=!\n");
    ck_assert_str_eq(reading->strays,
                     "notes.pdf []: It is in no student's folder.\n"
                     "race.txt []: It is in no student's folder.\n"
                     "a/timres.txt [a]: It is named after no exercise. Did you mean timers?\n");
}
END_TEST

START_TEST(answers_to_exercises_left_out_are_passed_over) {
    write_files("class/a",
                FILES("race.txt", "x", "timers.txt", "y", "answers.txt", "## timers-2\nz"));
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(reading, "a: race=x\n");
    ck_assert_str_eq(reading->strays, "");
}
END_TEST

START_TEST(only_a_platforms_own_numbers_replace_a_file) {
    write_files("class", FILES("a/race.txt", "old", "a/race-2.txt", "new", "b_11_1_race.txt", "old",
                               "b_11_2_race-10.txt", "newest", "b_11_3_race-2.txt", "new",
                               "c_12_4_race.txt", "old", "c_12_5_race (2).txt", "new"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "11 <b>: race=newest\n12 <c>: race=!\na: race=!\n");
    assert_contains(reading->strays, "b_11_1_race.txt [11]: b_11_2_race-10.txt counts instead");
}
END_TEST

START_TEST(an_unreadable_resubmission_does_not_leave_the_first_in_force) {
    write_files("class/a",
                FILES("answers.txt", "## timers\nold", "answers-1.txt", "## timers\n\xFF"));
    g_autoptr(Reading) reading = read_as("class", (How){.only = "timers"});
    assert_students(reading, "a: timers=!\n");
}
END_TEST

START_TEST(two_different_answers_go_to_a_person) {
    write_files("class/a", FILES("race.txt", "x", "timers.txt", "same\r\n", "timers-2.pdf", "",
                                 "timers-2.txt", "t", "answers.txt",
                                 "## race\ny\n## timers\nsame\n\n## stack\n1\n## stack\n2"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: 01-stack=! race=! timers=same timers-2=t\n");
    assert_contains(reading->details, "in a/answers.txt, line 1 and in a/race.txt");
    assert_contains(reading->strays, "a/timers-2.pdf [a]");
}
END_TEST

static const char *const BUNDLES[][2] = {
    {"## race\nx\ny\n\n## timers\nz\n", "race=x/y timers=z"},
    {"\xEF\xBB\xBF## RACE\r\nx\r\n  ##timers ##\r\nz", "race=x timers=z"},
    {"## race\rx\r## timers\rz\r", "race=x timers=z"},
    {"# Homework\n### Who wins?\nx\n### timers.js\nz", "race=x timers=z"},
    {"# race\nx\n# a remark\n# timers\nz", "race=x/# a remark timers=z"},
    {"## 2. race\nx\n## Exercise 3: timers\ny\n## timers-2 (1 point)\nz",
     "race=x timers=y timers-2=z"},
    {"## race\n# timers\nx\n## timers\n", "race=# timers/x"},
    {"## race\n# timers: these come last\nx", "race=# timers: these come last/x"},
    {"## race\n# stack\nx", "race=# stack/x"},
    {"## race\n#1\n### Why\nx", "race=#1/### Why/x"},
    {"## race\nx\n## timers-3\ny", "01-stack=! race=x timers=! timers-2=!"},
    {"# 01-stack\nx\n# timres-2\ny", "01-stack=x race=! timers=! timers-2=!"},
    {"rase\nx\n## timers\ny", "01-stack=! race=! timers=y timers-2=!"},
    {"## race: x y\n## timers\nz", "race=! timers=z"},
    {"## race: x\ny\n## timers: 2\nz\n## timers-2 x\ny", "race=! timers=! timers-2=!"},
    {"## Who wins? - x\ny\n## 01-stack: stack\ny\n## timers (z)\ny", "01-stack=! race=! timers=!"},
    {"## race: Who wins?\nx\n## The call stack (01-stack)\ny", "01-stack=y race=x"},
    {"## race - who wins\nx\n## 3. stack (2 points)\ny\n## timers:\nz",
     "01-stack=y race=x timers=z"},
    {"## race\nx\n\ntimers-2\ny\n\n## timers\nz", "race=x timers=z timers-2=y"},
    {"race\nx\n## timers\nz", "race=x timers=z"},
    {"## race\nx\ntimers-2\ny", "race=! timers-2=!"},
    {"## race\n\ntimers-2\ny", "race=! timers-2=!"},
    {"## race\nx\n\nTimers\ny", "race=! timers=!"},
    {"## race\nx\n\ntimers-2\ny\n\ntimers-2\nx", "race=! timers-2=!"},
    {"## timers-2\nx\n\ntimers-2\ny", "timers-2=x/timers-2/y"},
    {"## race\nx\n\ntimers-2\n## timers-2\ny", "race=x/timers-2 timers-2=y"},
    {"## race\nx\nstack\ny", "race=x/stack/y"},
    {"01-stack:\nrace\n**timers-2**\ny", "01-stack=race timers-2=y"},
    {"x\ny\n", "01-stack=! race=! timers=! timers-2=!"},
    {"## race\n\xE9", "01-stack=! race=! timers=! timers-2=!"},
};

START_TEST(headings_divide_a_file) {
    write_file("class/a/Answers.txt", BUNDLES[_i][0]);
    g_autoptr(Reading) reading = read_class("class");
    g_autofree char *expected = g_strdup_printf("a: %s\n", BUNDLES[_i][1]);
    assert_students(reading, expected);
}
END_TEST

START_TEST(text_under_no_known_heading_is_listed) {
    write_files("class", FILES("a/answers.txt", "lost\n## race\nx\n## timres\ny\n", "b/answers.txt",
                               "// the rules\n\n## race\n\n## timers\n"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: 01-stack=! race=x timers=! timers-2=!\nb:\n");
    assert_contains(reading->strays, "a/answers.txt [a]: The text above the first heading");
    assert_contains(reading->strays,
                    "line 4 [a]: The heading \"timres\" names no exercise. Did you mean timers?");
    assert_lacks(reading->strays, "[b]");
}
END_TEST

START_TEST(one_exercise_needs_no_heading) {
    write_files("class", FILES("a/answers.txt", "x\ny", "b/notes.txt", "z", "c/answers.txt",
                               "## timres\nz"));
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(reading, "a: race=x/y\nb: race=!\nc: race=!\n");
}
END_TEST

START_TEST(a_file_with_headings_may_have_any_name) {
    write_files("class",
                FILES("a/homework.txt", "## race\nx", "a/README.md",
                      "## timers\nWhat does it print?", "b.txt", "## race\ny", "list.txt", "a\nb"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=x\nb: race=y\n");
}
END_TEST

START_TEST(a_long_heading_is_still_one) {
    g_autofree char *answer = g_strnfill(1000, 'x');
    g_autofree char *text = g_strconcat("## timers\nz\n## race: ", answer, "\ny", NULL);
    write_file("class/a/answers.txt", text);
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=! timers=z\n");
}
END_TEST

START_TEST(other_text_counts_as_answers_txt_does) {
    write_files("class", FILES("a/hw1.md", "## race\nx", "b/a draft.md", "## race\nx\n## timers\nx",
                               "b/answers.txt", "## timers\ny", "c/answers.txt", "## race\n",
                               "c/hw1.md", "## race\nz"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=x\nb: race=x timers=!\nc: race=z\n");
}
END_TEST

START_TEST(an_unplaced_file_may_hold_what_is_missing) {
    write_files("class", FILES("a/Homework 1.pages", "PK", "b/scan.pdf", "", "b/race.txt", "x",
                               "c/timers/scan.pdf", "", "d/package.json", "{}", "d/README.md", "x",
                               "d/reports/report.json", "", "d/reports/summary.md", "## race\nx"));
    g_autoptr(Reading) reading = read_as("class", (How){.only = "race"});
    assert_students(reading, "a: race=!\nb: race=x\nc:\nd:\n");
    assert_contains(reading->details, "but a/Homework 1.pages may hold it");
    assert_contains(reading->details, "Hand in plain text");
}
END_TEST

START_TEST(a_handout_that_comes_back_is_not_listed) {
    static const char *const HANDOUT[] = {"answers.txt",
                                          "## race\n",
                                          "README.md",
                                          "x",
                                          "sheet.html",
                                          "x",
                                          "exercises/race/exercise.js",
                                          "x",
                                          NULL};
    write_files("class/a/handout", HANDOUT);
    write_files("class/a/handout", FILES("answers.txt", "## race\nx", ".loopgrade-handout", "x"));
    write_files("class/b/handout", HANDOUT);
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=x\nb:\n");
    ck_assert_str_eq(reading->strays,
                     "b/handout [b]: It is the handout, with no answer filled in.\n");
}
END_TEST

START_TEST(links_and_pipes_are_never_opened) {
    write_files(".", FILES("secret/race.txt", "secret", "class/a/", "", "class/b/race.txt", "x"));
    ck_assert_int_eq(symlink("../../secret/race.txt", "class/a/race.txt"), 0);
    ck_assert_int_eq(symlink("../../secret", "class/a/more"), 0);
    ck_assert_int_eq(symlink("../secret", "class/c"), 0);
    ck_assert_int_eq(mkfifo("class/a/timers.txt", 0666), 0);
    ck_assert_int_eq(mkfifo("class/d.txt", 0666), 0);
    ck_assert_int_eq(mkfifo("pipe.csv", 0666), 0);
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=! timers=!\nb: race=x\n");
    assert_contains(reading->details, "race from a/race.txt: It is a symbolic link");
    assert_contains(reading->strays, "a/more [a]: It is a symbolic link");
    assert_contains(reading->strays, "c []: It is a symbolic link");
    assert_contains(reading->strays, "d.txt []: It is a pipe");
    g_autoptr(Reading) of_pipe = read_class("pipe.csv");
    assert_refused(of_pipe, "pipe.csv: It is a pipe");
}
END_TEST

START_TEST(what_is_not_text_says_why) {
    write_bytes("class/a/race.txt", "\xFF\xFEx\0\n\0", 6);
    write_files("class/a",
                FILES("timers.txt", "{\\rtf1 x}", "timers-2.docx", "PK", "stack.txt", "x"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: 01-stack=x race=! timers=! timers-2=!\n");
    assert_contains(reading->details, "Save it again as UTF-8");
    assert_contains(reading->details, "rich text");
}
END_TEST

START_TEST(the_limit_is_on_each_answer) {
    g_autofree char *under = g_strnfill(RESPONSE_MAX_BYTES - 1, '\n');
    under[0] = 'x';
    g_autofree char *over = g_strconcat(under, "x", NULL);
    g_autofree char *bundle = g_strconcat("## stack\ny\n## timers-2\n", over, NULL);
    write_files("class/a", FILES("race.txt", under, "timers.txt", over, "answers.txt", bundle));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: 01-stack=y race=x timers=! timers-2=!\n");
    assert_contains(reading->details, "limit of 1 MiB");
}
END_TEST

START_TEST(one_student_cannot_swamp_the_list) {
    g_autoptr(GString) bundle = g_string_new("## race\nx\n");
    for (int i = 0; i < 300; i++) {
        g_string_append(bundle, "## other\n");
    }
    write_file("class/a/answers.txt", bundle->str);
    for (int i = 0; i < 20; i++) {
        g_autofree char *path = g_strdup_printf("class/b/pictures/%d.png", i);
        write_file(path, "");
    }
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "a: race=x\nb: 01-stack=! race=! timers=! timers-2=!\n");
    assert_contains(reading->strays, "a [a]: 100 more things of this student's fit nowhere.\n"
                                     "b/pictures [b]: Nothing in it");
    assert_lacks(reading->strays, ".png");
}
END_TEST

START_TEST(odd_names_stay_apart) {
    write_files("class", FILES("\xFF/race.txt", "1", "\xFE/race.txt", "2", "Ann/race.txt", "3",
                               "ann/race.txt", "4", "e\xCC\x81/race.txt", "5"));
    g_autoptr(Reading) reading = read_class("class");
    assert_students(reading, "Ann: race=3\n\\xFE: race=2\n\\xFF: race=1\nann: race=4\né: race=5\n");
}
END_TEST

START_TEST(one_submission_is_a_folder_a_file_or_an_archive) {
    write_files("sample", FILES("race.txt", "x", "solutions/reference/timers.txt", "key"));
    write_file("mine.txt", "## timers\ny");
    write_archive("packed.tar.gz", FILES("top/race.txt", "z"));
    static const char *const CASES[][2] = {{"sample/.", "sample: race=x\n"},
                                           {"sample/race.txt", "race: race=x\n"},
                                           {"mine.txt", "mine: timers=y\n"},
                                           {"packed.tar.gz", "packed: race=z\n"}};
    g_autoptr(Reading) reading = read_as(CASES[_i][0], (How){.one_student = true});
    assert_students(reading, CASES[_i][1]);
}
END_TEST

START_TEST(a_students_folder_is_no_class) {
    write_file("a/race.txt", "x");
    g_autoptr(Reading) reading = read_class("a");
    assert_refused(reading, "--submission");
    g_autoptr(Reading) absent = read_class("nowhere");
    assert_refused(absent, "cannot read nowhere");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, students_are_sorted_and_the_reference_is_none);
    tcase_add_loop_test(tests, a_file_is_known_however_its_name_is_spelled, 0, G_N_ELEMENTS(NAMES));
    tcase_add_test(tests, litter_is_skipped_and_the_rest_is_listed);
    tcase_add_test(tests, answers_to_exercises_left_out_are_passed_over);
    tcase_add_test(tests, only_a_platforms_own_numbers_replace_a_file);
    tcase_add_test(tests, an_unreadable_resubmission_does_not_leave_the_first_in_force);
    tcase_add_test(tests, two_different_answers_go_to_a_person);
    tcase_add_loop_test(tests, headings_divide_a_file, 0, G_N_ELEMENTS(BUNDLES));
    tcase_add_test(tests, text_under_no_known_heading_is_listed);
    tcase_add_test(tests, one_exercise_needs_no_heading);
    tcase_add_test(tests, a_file_with_headings_may_have_any_name);
    tcase_add_test(tests, a_long_heading_is_still_one);
    tcase_add_test(tests, other_text_counts_as_answers_txt_does);
    tcase_add_test(tests, an_unplaced_file_may_hold_what_is_missing);
    tcase_add_test(tests, a_handout_that_comes_back_is_not_listed);
    tcase_add_test(tests, links_and_pipes_are_never_opened);
    tcase_add_test(tests, what_is_not_text_says_why);
    tcase_add_test(tests, the_limit_is_on_each_answer);
    tcase_add_test(tests, one_student_cannot_swamp_the_list);
    tcase_add_test(tests, odd_names_stay_apart);
    tcase_add_loop_test(tests, one_submission_is_a_folder_a_file_or_an_archive, 0, 4);
    tcase_add_test(tests, a_students_folder_is_no_class);
}
