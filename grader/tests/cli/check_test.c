#include "support/support.h"

#include "cli/programs.h"
#include "cli/unwrapped.h"

#define check(...) unwrapped(loopgrade("check", "--runs=5", "--node-runs=0", __VA_ARGS__))

static void write_sound_exercise(void) {
    write_file("exercises/fixed/exercise.c", FIXED_C);
    write_file("solutions/reference/fixed.txt", "now\nlater\n");
}

START_TEST(a_sound_course_passes) {
    write_sound_exercise();
    write_file("exercises/fixed/exercise.js", FIXED_JS);
    g_autoptr(Result) result = check("--strict");
    assert_status(result, 0);
    assert_contains(result->out, LOOPGRADE_JAVASCRIPT ? "ok fixed: 1 order, twins agree note:"
                                                      : "ok fixed: 1 order note:");
    assert_contains(result->out, "Passed: 1 exercise.");
    ck_assert_str_eq(result->err, "");
}
END_TEST

static const struct {
    const char *file, *text, *message;
} FAULTS[] = {
    {"exercises/a/exercise.c", C_PROGRAM("not C;\n"), "does not compile"},
    {"exercises/a/exercise.c", C_PROGRAM("say(\"or\");"), "prints the line \"or\""},
    {"exercises/a/exercise.json", "{\"points\": \"2\"}", "exercise.json: \"points\" must be"},
    {"exercises/a/exercise.json", "{\"ask\": \"all\", \"required\": [[\"x\"]]}", "required"},
    {"exercises/a/exercise.json", "{\"ask\": \"all\"}", "does not get full marks"},
    {"solutions/reference/a.txt", "timer\n", "(a.txt) does not get full marks"},
    {"solutions/reference/a.txt", "\xff", "it is unreadable"},
#if LOOPGRADE_JAVASCRIPT
    {"exercises/a/exercise.js", FIXED_JS, "exercise.js"},
#endif
};

START_TEST(a_fault_fails_its_own_exercise) {
    write_sound_exercise();
    write_file("exercises/a/exercise.c", RACE_C);
    write_file("solutions/reference/a.txt", "timer\nimmediate\n");
    write_file(FAULTS[_i].file, FAULTS[_i].text);
    g_autoptr(Result) result = check(".");
    assert_status(result, 1);
    ck_assert(g_str_has_prefix(result->out, "FAIL a"));
    assert_contains(result->out, FAULTS[_i].message);
    assert_contains(result->out, "ok fixed");
    assert_contains(result->out, "Failed: 2 exercises, 1 error.");

    g_autoptr(Result) other = check("--only", "x,fi*", "--strict");
    assert_status(other, 0);
    assert_contains(other->out, "Passed: 1 exercise.");
}
END_TEST

static const struct {
    const char *source, *answer_file, *answer, *message;
} DOUBTS[] = {
    {FRAGILE_C, "a.txt", "five\nten\n", "The key is fragile"},
    {READ_AGAINST_IMMEDIATE_C, "a.txt", "immediate\nread\n", "differs on Node 26"},
    {FIXED_C, "a.txt", "", "no reference answer"},
    {FIXED_C, "misnamed.txt", "now\nlater\n", "misnamed.txt"},
};

START_TEST(a_warning_fails_only_when_strict) {
    write_sound_exercise();
    write_file("exercises/a/exercise.c", DOUBTS[_i].source);
    g_autofree char *path = g_build_filename("solutions/reference", DOUBTS[_i].answer_file, NULL);
    write_file(path, DOUBTS[_i].answer);
    g_autoptr(Result) lenient = check(".");
    assert_status(lenient, 0);
    assert_contains(lenient->out, "WARN a");
    assert_contains(lenient->out, DOUBTS[_i].message);
    g_autoptr(Result) strict = check("--strict");
    assert_status(strict, 1);
}
END_TEST

START_TEST(a_crash_on_an_undefined_name_is_a_warning) {
    static const char *const SOURCES[] = {"fs.stat('.', () => {});",
                                          "(async () => { await 0; consol.log(1); })();",
                                          "throw new Error('x is not defined');"};
    write_file("exercises/a/exercise.js", SOURCES[_i]);
    g_autoptr(Result) result = check("--strict");
    assert_status(result, _i < 2);
    ck_assert(!strstr(result->out, "crashes on an undefined name: exercise.js:1") == (_i == 2));
}
END_TEST

START_TEST(naming_a_version_silences_its_warning) {
    write_file("exercises/a/exercise.c", READ_AGAINST_IMMEDIATE_C);
    write_file("exercises/a/exercise.json", "{\"node_version\": 24}");
    g_autoptr(Result) result = check("--strict");
    assert_status(result, 0);
    assert_contains(result->out, "no reference answers");
}
END_TEST

static const struct {
    const char *source, *settings, *note;
} NOTES[] = {
    {C_PROGRAM("queue_microtask(say, \"job\");\nnext_tick(say, \"tick\");\n"), "{}",
     "promise-before-tick"},
    {FIXED_C, "{}", "source order would score 0%"},
    {C_PROGRAM("say(\"a\");\nsay(\"b\");\n"), "{}", "source order would score 100%"},
    {FOUR_STATS_C, "{\"ask\": \"all\"}", "requires 24 orders"},
    {RACE_C, "{}", "accepts anything"},
    {FIXED_C, "{\"void\": true}", "It is void"},
};

START_TEST(a_note_never_fails) {
    write_file("course/exercises/a/exercise.c", NOTES[_i].source);
    write_file("course/exercises/a/exercise.json", NOTES[_i].settings);
    g_autoptr(Result) result = check("course", "--strict");
    assert_status(result, 0);
    char *course_notes = strstr(result->out, "Misconceptions that no exercise catches");
    ck_assert_ptr_nonnull(course_notes);
    assert_lacks(course_notes, NOTES[_i].note);
    assert_contains(result->out, NOTES[_i].note);

    g_autoptr(Result) quiet = check("course", "--quiet");
    assert_lacks(quiet->out, "note:");
}
END_TEST

static const struct {
    const char *argument, *message;
} REFUSALS[] = {
    {"absent", "there is no folder absent/exercises"},
    {"--only=absent", "matches no exercise"},
};

START_TEST(a_check_that_cannot_be_made_is_status_2) {
    write_sound_exercise();
    g_autoptr(Result) result = check(REFUSALS[_i].argument);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_sound_course_passes);
    tcase_add_loop_test(tests, a_fault_fails_its_own_exercise, 0, G_N_ELEMENTS(FAULTS));
    tcase_add_loop_test(tests, a_warning_fails_only_when_strict, 0, G_N_ELEMENTS(DOUBTS));
    tcase_add_loop_test(tests, a_crash_on_an_undefined_name_is_a_warning, 0,
                        LOOPGRADE_JAVASCRIPT ? 3 : 0);
    tcase_add_test(tests, naming_a_version_silences_its_warning);
    tcase_add_loop_test(tests, a_note_never_fails, 0, G_N_ELEMENTS(NOTES));
    tcase_add_loop_test(tests, a_check_that_cannot_be_made_is_status_2, 0, G_N_ELEMENTS(REFUSALS));
}
