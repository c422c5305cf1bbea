#include "support/support.h"

#include "pages/course.h"

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

START_TEST(gives_no_answer_away) {
    write_course();
    write_file("exercises/queues/notes.txt", QUEUES_RIGHT);
    write_file("solutions/reference/queues.txt", QUEUES_RIGHT);
    write_file("exercises/race/exercise.json",
               "{\"ask\": \"all\", \"required\": [[\"echo\", \"foxtrot\"]]}");
    g_autoptr(Result) result = loopgrade("handout");
    assert_status(result, 0);
    assert_contains(result->err, "notes.txt");

    g_autoptr(Result) files = run("sh", "-c", "cd handout && find . -type f | LC_ALL=C sort");
    ck_assert_str_eq(files->out, "./.loopgrade-files\n./README.md\n./answers.txt\n"
                                 "./exercises/queues/exercise.c\n./exercises/race/exercise.c\n"
                                 "./sheet.html\n");
    g_autoptr(Result) comments =
        run("grep", "-r", "-e", QUEUES_COMMENT, "-e", QUEUES_EXPLANATION, "handout");
    assert_status(comments, 1);
    // A printed line is named only where the program has it.
    g_autoptr(Result) lines = run("grep", "-rhE", "bravo|foxtrot", "handout");
    g_auto(GStrv) found = g_strsplit(g_strchomp(lines->out), "\n", -1);
    ck_assert_uint_eq(g_strv_length(found), 4);
    for (char **line = found; *line; line++) {
        assert_contains(*line, "(say, ");
    }
}
END_TEST

START_TEST(tells_the_rules) {
    write_course();
    write_file("exercises/race/exercise.json",
               "{\"ask\": \"all\", \"points\": 2, \"node_version\": 20, \"partial_credit\": 0}");
    g_autoptr(Result) result = loopgrade("handout");
    g_autofree char *readme = read_file("handout/README.md");
    assert_in_order(readme, "Hand in one file, `answers.txt`", "`or`", "(never ends)",
                    "How scores work", "Three <queues>", "one order", "1 point; at most 50%",
                    "Node 24", "race", "every order", "2 points; all or nothing", "Node 20");
    g_autofree char *sheet = read_file("handout/sheet.html");
    assert_in_order(sheet, "Points in all: 3", "<code>(never ends)</code>", "Three &lt;queues&gt;",
                    "Node 24", "one order", "next_tick", "Node 20", "every order");
}
END_TEST

START_TEST(the_blank_answers_can_be_filled_in_and_graded) {
    write_course();
    g_autoptr(Result) result = loopgrade("handout");
    g_autofree char *blank = read_file("handout/answers.txt");
    g_autoptr(GString) filled = g_string_new(blank);
    ck_assert_uint_eq(g_string_replace(filled, "## queues\n", "## queues\n" QUEUES_RIGHT, 0), 1);
    write_file("handout/answers.txt", filled->str);

    g_autoptr(Result) grade = loopgrade("grade", "--submission", "handout");
    assert_status(grade, 0);
    g_autoptr(cJSON) report = read_json("reports/report.json");
    const cJSON *answers = json_field(json_field(report, "students")->child, "answers");
    ck_assert_str_eq(json_string(answers->child, "verdict"), "correct");
    ck_assert_str_eq(json_string(answers->child->next, "verdict"), "missing");
}
END_TEST

START_TEST(a_copy_prints_what_its_original_does) {
    write_exercise("reads",
                   "static void show(int error, const char *text, void *arg) {\n"
                   "    console_log(\"%s\", error ? \"failed\" : text); // it is there\n"
                   "}\n"
                   "void exercise(void) { fs_read_file(\"data\" \".txt\", show, NULL); }\n");
    write_file("exercises/reads/data.txt", "hello");
    g_autoptr(Result) result = loopgrade("handout");
    assert_status(result, 0);
    ck_assert_str_eq(result->err, "");
    ck_assert(exists("handout/exercises/reads/data.txt"));

    write_exercise("reads", "static void show(int error, const char *text, void *arg) {\n"
                            "    console_log(\"%s\", text); // prints itself\n"
                            "}\n"
                            "void exercise(void) { fs_read_file(__FILE__, show, NULL); }\n");
    g_autoptr(Result) refused = loopgrade("handout");
    assert_status(refused, 2);
    assert_contains(refused->err, "--keep-comments");
    g_autoptr(Result) kept = loopgrade("handout", "--keep-comments");
    assert_status(kept, 0);
}
END_TEST

START_TEST(copies_and_shows_just_the_files_that_are_opened) {
    write_exercise("reads", "#include \"names.h\"\n"
                            "#if 0\nSECRET\n#endif\n"
                            "static void show(int error, const char *text, void *arg) {\n"
                            "    console_log(\"solution\");\n"
                            "}\n"
                            "void exercise(void) { fs_read_file(MENU, show, NULL); }\n");
    write_file("exercises/reads/names.h", "#define MENU \"data/menu.txt\" // SECRET\n");
    write_file("exercises/reads/data/menu.txt", "soup & <bread>\r\nrice\r\n");
    write_file("exercises/reads/data/notes.txt", "SECRET");
    write_file("exercises/reads/solution", "SECRET");
    g_autoptr(Result) result = loopgrade("handout");
    assert_status(result, 0);
    assert_contains(result->err, "data/notes.txt, solution");
    ck_assert(exists("handout/exercises/reads/data/menu.txt"));
    g_autoptr(Result) secrets = run("grep", "-r", "SECRET", "handout");
    assert_status(secrets, 1);
    g_autofree char *sheet = read_file("handout/sheet.html");
    assert_in_order(sheet, ">data/menu.txt<", "soup &amp; &lt;bread&gt;\nrice", ">names.h<",
                    "#define MENU");

    write_file("solutions/sample-a/reads.txt", "solution\n");
    grade_to_html("full");
    g_autofree char *page = read_file("reports/students/sample-a.html");
    assert_in_order(page, ">data/menu.txt<", "soup &amp;", ">names.h<", "#define MENU");
    grade_to_html("hint");
    g_autofree char *hinted = read_file("reports/students/sample-a.html");
    assert_lacks(hinted, "SECRET");
}
END_TEST

#if LOOPGRADE_JAVASCRIPT
START_TEST(a_listed_folder_keeps_its_names_and_nothing_else) {
    write_file("exercises/lists/exercise.js",
               "console.log(require('fs').readdirSync('box').join(), require('./part.cjs'));\n");
    write_file("exercises/lists/part.cjs", "module.exports = 7; // SECRET\n");
    write_file("exercises/lists/box/notes.txt", "SECRET");
    write_file("exercises/lists/box/inner/deep.txt", "SECRET");
    g_autoptr(Result) result = loopgrade("handout");
    assert_status(result, 0);
    ck_assert(exists("handout/exercises/lists/box/notes.txt"));
    ck_assert(exists("handout/exercises/lists/box/inner"));
    g_autoptr(Result) secrets = run("grep", "-r", "-e", "SECRET", "-e", "deep", "handout");
    assert_status(secrets, 1);
    g_autofree char *sheet = read_file("handout/sheet.html");
    assert_in_order(sheet, "module.exports = 7;", ">box/notes.txt<");
}
END_TEST
#endif

START_TEST(a_paper_box_fits_its_answer_and_hides_the_number_of_orders) {
    write_exercise("a-long", "void exercise(void) { for (int i = 0; i < 20; i++) say(\"x\"); }\n");
    write_exercise("b-one", "void exercise(void) { say(\"x\"); }\n");
    write_exercise("c-many",
                   "static void done(int error, const char *text, void *arg) { say(arg); }\n"
                   "void exercise(void) {\n"
                   "    fs_read_file(\"none\", done, \"x\");\n"
                   "    fs_read_file(\"none\", done, \"y\");\n"
                   "    fs_read_file(\"none\", done, \"z\");\n"
                   "}\n");
    write_file("exercises/b-one/exercise.json", "{\"ask\": \"all\"}");
    write_file("exercises/c-many/exercise.json", "{\"ask\": \"all\"}");
    g_autoptr(Result) result = loopgrade("handout");
    g_autofree char *sheet = read_file("handout/sheet.html");
    assert_in_order(sheet, "--rows: 24\"", "--rows: 12\"", "--rows: 12\"");
}
END_TEST

START_TEST(tells_the_lag_only_where_it_may_matter) {
    write_course();
    g_autoptr(Result) plain = loopgrade("handout");
    g_autofree char *without = read_file("handout/README.md");
    assert_lacks(without, "ms late");
    write_exercise("close", "void exercise(void) { set_timeout(say, \"a\", 12);"
                            "set_timeout(say, \"b\", 10); }\n");
    g_autoptr(Result) both = loopgrade("handout");
    g_autofree char *with = read_file("handout/README.md");
    assert_contains(with, "up to 3 ms late");
}
END_TEST

START_TEST(replaces_only_what_it_wrote) {
    write_course();
    g_autoptr(Result) first = loopgrade("handout", "--out", "week");
    write_file("week/.git/HEAD", "ref");
    g_autoptr(Result) second = loopgrade("handout", "--out", "week", "--only", "r*");
    assert_status(second, 0);
    ck_assert(exists("week/exercises/race") && exists("week/.git/HEAD"));
    ck_assert(!exists("week/exercises/queues"));

    write_file("week/README.md", "my own words");
    g_autoptr(Result) edited = loopgrade("handout", "--out", "week");
    assert_status(edited, 2);
    assert_contains(edited->err, "week/README.md was edited");
    ck_assert(exists("week/sheet.html"));

    g_autoptr(Result) onto_course = loopgrade("handout", "--out", ".");
    assert_status(onto_course, 2);
    ck_assert(exists("exercises/queues/exercise.json"));
}
END_TEST

START_TEST(a_broken_exercise_is_named) {
    write_course();
    write_file("exercises/race/exercise.json", "{\"pionts\": 2}");
    g_autoptr(Result) result = loopgrade("handout");
    assert_status(result, 2);
    assert_contains(result->err, "race/exercise.json");
    ck_assert(!exists("handout"));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, gives_no_answer_away);
    tcase_add_test(tests, tells_the_rules);
    tcase_add_test(tests, the_blank_answers_can_be_filled_in_and_graded);
    tcase_add_test(tests, a_copy_prints_what_its_original_does);
    tcase_add_test(tests, copies_and_shows_just_the_files_that_are_opened);
#if LOOPGRADE_JAVASCRIPT
    tcase_add_test(tests, a_listed_folder_keeps_its_names_and_nothing_else);
#endif
    tcase_add_test(tests, a_paper_box_fits_its_answer_and_hides_the_number_of_orders);
    tcase_add_test(tests, tells_the_lag_only_where_it_may_matter);
    tcase_add_test(tests, replaces_only_what_it_wrote);
    tcase_add_test(tests, a_broken_exercise_is_named);
}
