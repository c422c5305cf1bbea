#include "support/support.h"

#include "course/exercise.h"

static void shell(const char *script) {
    g_autoptr(Result) result = run("sh", "-ec", script);
    assert_status(result, 0);
}

START_TEST(a_folder_brings_its_data_and_no_litter) {
    shell("mkdir -p a/data; cd a; touch exercise.c exercise.mjs data/x .DS_Store exercise.c~;"
          "echo {} >exercise.json");
    g_autoptr(Exercise) exercise = exercise_open(_i == 0 ? "a" : "./a/.");
    g_autofree char *files = g_strjoinv(" ", exercise->files);
    ck_assert_ptr_null(exercise->problem);
    ck_assert_str_eq(exercise->name, "a");
    ck_assert_str_eq(exercise->c_file, "exercise.c");
    ck_assert_str_eq(exercise->js_file, "exercise.mjs");
    ck_assert_str_eq(files, "data/ data/x exercise.c exercise.mjs");
}
END_TEST

START_TEST(a_single_file_comes_alone) {
    shell("touch my.puzzle.js other.txt; echo broken >exercise.json");
    g_autoptr(Exercise) exercise = exercise_open("my.puzzle.js");
    g_autofree char *files = g_strjoinv(" ", exercise->files);
    ck_assert_ptr_null(exercise->problem);
    ck_assert_str_eq(exercise->name, "my.puzzle");
    ck_assert_str_eq(files, "my.puzzle.js");
}
END_TEST

static const struct {
    const char *script, *message;
} FAULTS[] = {
    {"mv exercise.js main.js", "has no exercise.c"},
    {"rm exercise.js; mkdir exercises", "It is a course"},
    {"touch exercise.mjs", "Keep one"},
    {"touch Exercise.JSON", "Rename it to exercise.json"},
    {"touch exercise.json.txt", "Rename it to exercise.json"},
    {"touch exercise.JS", "Keep one"},
    {"mv exercise.js exercise.MJS", "ends in .mjs"},
    {"ln -s exercise.js link", "symbolic link"},
    {"mkfifo pipe", "a pipe"},
    {"mkfifo exercise.json", "not a regular file"},
    {"truncate -s 65M large", "64 MiB"},
    {"seq 1000 | xargs touch", "1000 files"},
    {"mkdir variants; touch variants/b.js", "needs a folder of its own"},
    {"mkdir -p Variants/b", "Rename it to variants"},
};

START_TEST(a_fault_is_named) {
    g_autofree char *script =
        g_strconcat("mkdir a; cd a; touch exercise.js;", FAULTS[_i].script, NULL);
    shell(script);
    g_autoptr(Exercise) exercise = exercise_open("a");
    ck_assert_ptr_nonnull(exercise->problem);
    assert_contains(exercise->problem->message, FAULTS[_i].message);
}
END_TEST

START_TEST(void_holds_for_a_broken_exercise) {
    write_file("a/exercise.json", "{\"void\": true}");
    g_autoptr(Exercise) exercise = exercise_open("a");
    ck_assert(exercise->problem && exercise->settings->is_void);
}
END_TEST

START_TEST(a_variant_has_its_own_files_and_shares_the_settings) {
    shell("mkdir -p a/variants/1 a/variants/2; cd a; echo '{\"points\": 3}' >exercise.json;"
          "cd variants; touch README.md 1/exercise.js 2/exercise.c 2/data 2/reference.txt;"
          "echo '{\"also_accept\": [[\"x\"]]}' >2/exercise.json");
    g_autoptr(Exercise) exercise = exercise_open("a");
    g_autofree char *names = g_strjoinv(" ", exercise->variants);
    ck_assert_ptr_null(exercise->problem);
    ck_assert_ptr_null(exercise->files[0]);
    ck_assert_str_eq(names, "1 2");

    g_autoptr(Exercise) variant =
        _i == 0 ? exercise_open_variant(exercise, "2") : exercise_open("a/variants/2/");
    g_autofree char *files = g_strjoinv(" ", variant->files);
    ck_assert_ptr_null(variant->problem);
    ck_assert_str_eq(variant->name, "a");
    ck_assert_str_eq(variant->variant, "2");
    ck_assert_str_eq(files, "data exercise.c");
    ck_assert(variant->settings->points == 3 && variant->settings->also_accept->len == 1);
    ck_assert_uint_eq(exercise->settings->also_accept->len, 0);
}
END_TEST

static const struct {
    const char *script, *message;
} VARIANT_FAULTS[] = {
    {"rm exercise.js", "has no exercise.c"},
    {"echo '{\"points\": 2}' >exercise.json", "Move \"points\" to the exercise's file"},
    {"touch ../../in.txt; echo 'read(\"in.txt\")' >exercise.js", "Copy in.txt into it"},
    {"echo broken >../../exercise.json", "a/exercise.json"},
};

START_TEST(a_fault_of_a_variant_is_named) {
    g_autofree char *script = g_strconcat("mkdir -p a/variants/1; cd a/variants/1;",
                                          "touch exercise.js;", VARIANT_FAULTS[_i].script, NULL);
    shell(script);
    g_autoptr(Exercise) variant = exercise_open("a/variants/1");
    ck_assert_ptr_nonnull(variant->problem);
    assert_contains(variant->problem->message, VARIANT_FAULTS[_i].message);
}
END_TEST

START_TEST(a_folder_that_the_program_opens_is_data) {
    write_file("a/exercise.js", "require('fs').readFileSync('variants/x/in.txt')");
    write_file("a/variants/x/in.txt", "");
    g_autoptr(Exercise) exercise = exercise_open("a");
    ck_assert_ptr_null(exercise->variants);
    ck_assert_str_eq(exercise->files[3], "variants/x/in.txt");
}
END_TEST

START_TEST(a_course_drops_no_exercise_in_silence) {
    shell("mkdir exercises; cd exercises; mkdir b a empty .hidden __MACOSX; ln -s nowhere dead;"
          "touch a/exercise.c b/exercise.js README.md loose.js");
    g_autoptr(GPtrArray) exercises = course_open(".", NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        g_string_append_printf(names, "%s%s ", exercise->name, exercise->problem ? "!" : "");
    }
    ck_assert_str_eq(names->str, "a b dead! empty! loose.js! ");
}
END_TEST

START_TEST(globs_select_by_name) {
    ck_assert(exercise_is_selected("03-timers", NULL));
    ck_assert(exercise_is_selected("03-timers", "x, 0[1-3]-*"));
    ck_assert(!exercise_is_selected("03-timers", "timers,"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_folder_brings_its_data_and_no_litter, 0, 2);
    tcase_add_test(tests, a_single_file_comes_alone);
    tcase_add_loop_test(tests, a_fault_is_named, 0, G_N_ELEMENTS(FAULTS));
    tcase_add_loop_test(tests, a_variant_has_its_own_files_and_shares_the_settings, 0, 2);
    tcase_add_loop_test(tests, a_fault_of_a_variant_is_named, 0, G_N_ELEMENTS(VARIANT_FAULTS));
    tcase_add_test(tests, a_folder_that_the_program_opens_is_data);
    tcase_add_test(tests, void_holds_for_a_broken_exercise);
    tcase_add_test(tests, a_course_drops_no_exercise_in_silence);
    tcase_add_test(tests, globs_select_by_name);
}
