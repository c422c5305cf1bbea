#include "variants.h"

#define QUEUES_C                                                \
    "#include <loopgrade.h>\n"                                  \
    "// The tick comes first.\n"                                \
    "void exercise(void) {\n"                                   \
    "    set_timeout(say, \"timer\", 0);\n"                     \
    "    queue_microtask(say, \"job\"); /* after the tick */\n" \
    "    next_tick(say, \"soon\");\n"                           \
    "    console_log(\"main %d\", 1);\n"                        \
    "}\n"

static void copy_shipped(const char *name) {
    g_autofree char *path = g_build_filename(PROJECT_ROOT, "exercises", name, NULL);
    g_autoptr(Result) copy = run("cp", "-r", path, "it");
    assert_status(copy, 0);
}

static void vary_it(const char *count) {
    g_autoptr(Result) result = loopgrade("vary", "it", "--count", count);
    assert_status(result, 0);
    ck_assert_str_eq(result->err, "");
}

START_TEST(a_c_program_gets_neutral_labels_and_loses_its_comments) {
    write_file("it/exercise.c", QUEUES_C);
    vary_it("3");
    assert_fair_variants("it", 3);
    g_autofree char *source = read_file("it/variants/v001/exercise.c");
    ck_assert_msg(!g_regex_match_simple("\"(timer|job|soon|main)|[tT]he tick", source, 0, 0), "%s",
                  source);
    assert_contains(source, " %d\", 1);");
}

static const char *const SHIPPED[] = {"26-several-reads", "30-emit", "38-es-module",
                                      "51-challenge-async"};

START_TEST(variants_of_the_course_are_fair) {
    copy_shipped(SHIPPED[_i]);
    vary_it("2");
    assert_fair_variants("it", 2);
    ck_assert(g_file_test("it/variants/v002/exercise.c", G_FILE_TEST_EXISTS) ==
              g_file_test("it/exercise.c", G_FILE_TEST_EXISTS));
}

START_TEST(only_labels_change) {
    write_file("it/exercise.js", "const fs = require('fs');\n"
                                 "process.on('beforeExit', () => console.log('beforeExit'));\n"
                                 "process.on('exit', () => console.log('exit'));\n"
                                 "setTimeout(() => console.log(1), 0);\n"
                                 "console.log(fs.readFileSync('data/a.txt', 'utf8'), `${2}ms`);\n"
                                 "setTimeout(() => process.exit(0), 100);\n");
    write_file("it/data/a.txt", "text");
    write_file("it/notes.txt", "the answer");
    vary_it("1");
    g_autofree char *source = read_file("it/variants/v001/exercise.js");
    assert_contains(source, "on('beforeExit', ");
    assert_contains(source, "on('exit', ");
    assert_contains(source, "('data/a.txt', 'utf8'), `${2}ms`)");
    ck_assert_msg(!g_regex_match_simple("log\\(('exit|'beforeExit|1)", source, 0, 0), "%s", source);
    ck_assert(g_file_test("it/variants/v001/data/a.txt", G_FILE_TEST_EXISTS));
    ck_assert(!g_file_test("it/variants/v001/notes.txt", G_FILE_TEST_EXISTS));
}

START_TEST(what_the_settings_say_of_lines_stays_true) {
    write_file("it/exercise.js", "process.nextTick(() => console.log('first'));\n"
                                 "process.nextTick(() => console.log('second'));\n");
    write_file("it/exercise.json", "{\"explanation\": \"`first` is queued sooner.\"}");
    vary_it("8");
    for (int number = 1; number <= 8; number++) {
        g_autofree char *path = g_strdup_printf("it/variants/v%03d/exercise.json", number);
        g_autoptr(cJSON) settings = read_json(path);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autoptr(cJSON) orders = orders_of(folder);
        g_autofree char *legend = g_strdup_printf(
            "sooner. (`first` → `%s`)", json_field(orders->child, "lines")->child->valuestring);
        assert_contains(json_string(settings, "explanation"), legend);
    }
}

START_TEST(a_seed_gives_the_same_files_and_a_second_call_adds_to_them) {
    copy_shipped("52-challenge-phases");
    g_autoptr(Result) copy = run("cp", "-r", "it", "again");
    vary_it("3");
    g_autoptr(Result) again = loopgrade("vary", "again", "--count", "3");
    vary_it("2");
    g_autoptr(Result) difference = run("diff", "-r", "it", "again");
    ck_assert_str_eq(difference->out, "Only in it/variants: v004\nOnly in it/variants: v005\n");
    assert_fair_variants("it", 5);
}

START_TEST(it_says_when_it_finds_too_few) {
    write_file("it/exercise.js", "for (const n of [1]) {\n"
                                 "  queueMicrotask(() => console.log(n + 1));\n"
                                 "  queueMicrotask(() => console.log(n + 2));\n"
                                 "}\n");
    g_autoptr(Result) result = loopgrade("vary", "it", "--count", "5");
    assert_status(result, 1);
    assert_contains(result->err, "found only 1 of the 5");
    assert_fair_variants("it", 1);
}

static const struct {
    const char *body, *arguments[3], *message;
} REFUSALS[] = {
    {"say(\"a\");", {"it"}, "--count 30"},
    {"say(\"a\");", {"it", "--count", "0"}, "--count"},
    {"say(\"a\");", {"it/exercise.c", "--count", "2"}, "a single file"},
    {"say(\"a\");", {"nowhere", "--count", "2"}, "nowhere"},
    {"oops", {"it", "--count", "2"}, "does not compile"},
    {"set_timeout(say, \"a\", 10); set_timeout(say, \"b\", 5);", {"it", "--count", "2"}, "fragile"},
    {"", {"it", "--count", "1"}, "no variant was found"},
};

START_TEST(a_refusal_writes_nothing) {
    g_autofree char *source =
        g_strdup_printf("#include <loopgrade.h>\nvoid exercise(void) { %s }\n", REFUSALS[_i].body);
    write_file("it/exercise.c", source);
    const char *const *arguments = REFUSALS[_i].arguments;
    g_autoptr(Result) result = loopgrade("vary", arguments[0], arguments[1], arguments[2]);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i].message);
    g_autoptr(Result) files = run("ls", "-A", "it");
    ck_assert_str_eq(files->out, "exercise.c\n");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_c_program_gets_neutral_labels_and_loses_its_comments);
    tcase_add_loop_test(tests, a_refusal_writes_nothing, 0, G_N_ELEMENTS(REFUSALS));
    if (LOOPGRADE_JAVASCRIPT) {
        tcase_add_loop_test(tests, variants_of_the_course_are_fair, 0, G_N_ELEMENTS(SHIPPED));
        tcase_add_test(tests, only_labels_change);
        tcase_add_test(tests, what_the_settings_say_of_lines_stays_true);
        tcase_add_test(tests, a_seed_gives_the_same_files_and_a_second_call_adds_to_them);
        tcase_add_test(tests, it_says_when_it_finds_too_few);
    }
}
