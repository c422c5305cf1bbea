#include "support/support.h"

static const char *const LANGUAGES[] = {"c", "js", "both"};

START_TEST(what_it_starts_passes_check) {
    g_autoptr(Result) course = loopgrade("new", "course", "my course");
    assert_status(course, 0);
    g_autoptr(Result) exercise =
        loopgrade("new", "exercise", "02-two-timers", "my course", "--language", LANGUAGES[_i]);
    if (_i > 0 && !LOOPGRADE_JAVASCRIPT) {
        assert_status(exercise, 2);
        assert_contains(exercise->err, "--language c");
        return;
    }
    assert_status(exercise, 0);
    ck_assert(g_file_test("my course/exercises/02-two-timers/exercise.c", G_FILE_TEST_EXISTS) ==
              (_i != 1));
    ck_assert(g_file_test("my course/exercises/02-two-timers/exercise.js", G_FILE_TEST_EXISTS) ==
              (_i != 0));
    g_autoptr(cJSON) settings = read_json("my course/exercises/02-two-timers/exercise.json");
    ck_assert_str_eq(json_string(settings, "title"), "Two timers");

    g_autoptr(Result) check = loopgrade("check", "my course", "--strict");
    assert_status(check, 0);
}
END_TEST

static const struct {
    const char *what, *name, *message;
} REFUSALS[] = {
    {"course", NULL, "is a course already"},
    {"exercise", "01-FIRST", "exists already"},
    {"exercise", "taken", "taken.txt exists already"},
    {"exercise", "../up", "cannot name an exercise"},
    {"exercise", "\xff", "cannot name an exercise"},
    {"exercise", "answers", "another name"},
    {"exercise", NULL, "say what to start"},
    {"lesson", "x", "say what to start"},
};

START_TEST(a_refusal_changes_nothing) {
    g_autoptr(Result) course = loopgrade("new", "course");
    write_file("solutions/reference/taken.txt", "mine\n");
    g_autoptr(Result) before = run("ls", "-R");
    g_autoptr(Result) result = loopgrade("new", REFUSALS[_i].what, REFUSALS[_i].name);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i].message);
    g_autoptr(Result) after = run("ls", "-R");
    ck_assert_str_eq(after->out, before->out);
}
END_TEST

START_TEST(a_failure_leaves_no_half_of_a_course) {
    write_file("solutions", "a file, where a folder must go");
    g_autoptr(Result) result = loopgrade("new", "course");
    assert_status(result, 2);
    assert_contains(result->err, "solutions is in the way");
    ck_assert(!g_file_test("exercises", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(an_exercise_needs_a_course) {
    g_autoptr(Result) result = loopgrade("new", "exercise", "first");
    assert_status(result, 2);
    assert_contains(result->err, "loopgrade new course");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_it_starts_passes_check, 0, G_N_ELEMENTS(LANGUAGES));
    tcase_add_loop_test(tests, a_refusal_changes_nothing, 0, G_N_ELEMENTS(REFUSALS));
    tcase_add_test(tests, a_failure_leaves_no_half_of_a_course);
    tcase_add_test(tests, an_exercise_needs_a_course);
}
