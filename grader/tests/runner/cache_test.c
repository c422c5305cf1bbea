#include "keys.h"

#include "base/files.h"

#include <sys/stat.h>
#include <unistd.h>

/* A compiler that keeps count, so that a test can tell whether a key was made. */
static void set_up(void) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *compiler =
        g_strdup_printf("sh -c 'echo >> %s/count; exec cc \"$@\"' sh", here);
    g_setenv("CC", compiler, TRUE);
    write_file("count", "");
    write_file("it/data.txt", "one");
    write_exercise("it", "", "console_log(\"%s\", fs_read_file_sync(\"data.txt\"));");
}

static void expect(const cJSON *key, const char *orders, int keys_made) {
    g_autofree char *text = orders_text(json_field(key, "orders"));
    g_autofree char *count = read_file("count");
    ck_assert_str_eq(text, orders);
    ck_assert_int_eq(strlen(count), keys_made);
}

#define EXPECT(orders, keys_made, ...)                \
    do {                                              \
        g_autoptr(cJSON) key = key_json(__VA_ARGS__); \
        expect(key, orders, keys_made);               \
    } while (0)

START_TEST(a_key_is_made_again_only_when_what_it_depends_on_changes) {
    set_up();
    EXPECT("one", 1, "it");
    EXPECT("one", 1, "it");
    write_file("it/exercise.json", "{\"title\": \"A title\", \"points\": 3}");
    EXPECT("one", 1, "it");
    EXPECT("one", 2, "it", "--no-cache");
    EXPECT("one", 3, "it", "--lag", "4");
    EXPECT("one", 4, "it", "--node-version", "26");
    write_file("it/data.txt", "two");
    EXPECT("two", 5, "it");
    write_exercise("it", "", "console_log(\"three\");");
    EXPECT("three", 6, "it");
}

static void expect_orders(const char *path, const char *orders) {
    g_autoptr(cJSON) key = key_json(path);
    g_autofree char *text = orders_text(json_field(key, "orders"));
    ck_assert_str_eq(text, orders);
}

START_TEST(a_header_outside_the_exercise_counts) {
    set_up();
    g_autofree char *first = g_canonicalize_filename("first", NULL);
    g_autofree char *second = g_canonicalize_filename("a $econd #", NULL);
    g_autofree char *folders = g_strconcat(first, ":", second, NULL);
    g_setenv("C_INCLUDE_PATH", folders, TRUE);
    write_file("first/other.h", "");
    write_file("a $econd #/word.h", "#define WORD \"one\"\n");
    write_exercise("it", "#include <word.h>\n", "console_log(WORD);");
    g_usleep(20000); // a header from this very tick of the clock is not trusted
    EXPECT("one", 1, "it");
    EXPECT("one", 1, "it");
    write_file("a $econd #/word.h", "#define WORD \"two\"\n");
    EXPECT("two", 2, "it");
    write_file("first/word.h", "#define WORD \"hidden\"\n");
    EXPECT("hidden", 3, "it");
}

START_TEST(what_cc_points_to_counts) {
    write_exercise("it", "", "console_log(\"%d\", NUMBER);");
    g_autofree char *bin = g_canonicalize_filename("bin", NULL);
    g_autofree char *path = g_strconcat(bin, ":", g_getenv("PATH"), NULL);
    g_autofree char *real = g_find_program_in_path("cc");
    g_setenv("PATH", path, TRUE);
    g_unsetenv("CC");
    for (const char *const *number = (const char *[]){"1", "2", NULL}; *number; number++) {
        g_autofree char *file = g_build_filename("bin", *number, NULL);
        g_autofree char *script =
            g_strdup_printf("#!/bin/sh\nexec %s -DNUMBER=%s \"$@\"\n", real, *number);
        write_file(file, script);
        chmod(file, 0755);
        unlink("bin/cc");
        ck_assert_int_eq(symlink(*number, "bin/cc"), 0);
        expect_orders("it", *number);
    }
}

START_TEST(a_key_is_not_stored_for_files_that_changed_while_it_was_made) {
    set_up();
    g_autofree char *here = g_get_current_dir();
    g_autofree char *compiler = g_strdup_printf(
        "sh -c 'echo >> %s/count; printf two > %s/it/data.txt; exec cc \"$@\"' sh", here, here);
    g_setenv("CC", compiler, TRUE);
    EXPECT("one", 1, "it");
    write_file("it/data.txt", "one");
    EXPECT("one", 2, "it");
}

START_TEST(the_time_zone_is_no_part_of_a_key) {
    g_setenv("TZ", "EST5", TRUE);
    write_file("hours.JS", "console.log(new Date(0).getHours());");
    expect_orders("hours.JS", "…"); // a student's Node has a zone of its own
}

START_TEST(a_capital_c_is_c) {
    write_file("it/Exercise.C",
               "#include <loopgrade.h>\n"
               "void exercise(void) { int class = 1; console_log(\"%d\", class); }");
    expect_orders("it", "1");
    expect_orders("it/Exercise.C", "1");
}

static char *only_entry(void) {
    g_autofree char *folder = g_build_filename(g_getenv("XDG_CACHE_HOME"), "loopgrade", NULL);
    g_auto(GStrv) names = folder_names(folder, NULL);
    ck_assert_int_eq(g_strv_length(names), 1);
    return g_build_filename(folder, names[0], NULL);
}

START_TEST(a_damaged_entry_is_made_again) {
    set_up();
    EXPECT("one", 1, "it");
    g_autofree char *path = only_entry();
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    if (_i == 0) {
        *(char *)memmem(bytes, size, "one", sizeof "one") = 'e'; // still well formed
    } else {
        size = size * (_i - 1) / 2;
    }
    ck_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
    EXPECT("one", 2, "it");
    EXPECT("one", 2, "it");
}

START_TEST(processes_can_share_the_cache) {
    set_up();
    g_autoptr(Result) result =
        run("sh", "-c",
            ("for n in 1 2 3 4 5 6; do \"$0\" run it --runs 0 --json > $n & done; wait; "
             "for n in 2 3 4 5 6; do cmp 1 $n || exit; done"),
            LOOPGRADE_PROGRAM);
    assert_status(result, 0);
    g_free(only_entry());
    write_file("count", "");
    EXPECT("one", 0, "it");
}

START_TEST(a_cache_that_cannot_be_written_is_no_error) {
    set_up();
    g_setenv("XDG_CACHE_HOME", "/dev/null", TRUE);
    EXPECT("one", 1, "it");
    EXPECT("one", 2, "it");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_key_is_made_again_only_when_what_it_depends_on_changes);
    tcase_add_test(tests, a_header_outside_the_exercise_counts);
    tcase_add_test(tests, what_cc_points_to_counts);
    tcase_add_test(tests, a_key_is_not_stored_for_files_that_changed_while_it_was_made);
    tcase_add_test(tests, a_capital_c_is_c);
    if (LOOPGRADE_JAVASCRIPT) {
        tcase_add_test(tests, the_time_zone_is_no_part_of_a_key);
    }
    tcase_add_loop_test(tests, a_damaged_entry_is_made_again, 0, 3);
    tcase_add_test(tests, processes_can_share_the_cache);
    tcase_add_test(tests, a_cache_that_cannot_be_written_is_no_error);
}
