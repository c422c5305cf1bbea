/* Every page in Chromium and in Firefox, in each language. tour.mjs uses them. */
#include "support/support.h"

#include "pages/course.h"

static const char TOUR[] = PROJECT_ROOT "/grader/tests/pages/tour.mjs";
static const char *const BROWSERS[] = {"chrome", "firefox"};

static void write_more_exercises(void) {
    write_exercise("second", "void exercise(void) {\n"
                             "    queue_microtask(say, \"job\");\n"
                             "    next_tick(say, \"tick\");\n"
                             "    clear_timeout(set_timeout(say, \"cleared\", 0));\n"
                             "    console_log(\"sum %d\", 1 + 2);\n"
                             "}\n");
    write_exercise("twins/variants/a", "void exercise(void) { say(\"<img src=x>\"); }\n");
    write_exercise("twins/variants/b", "void exercise(void) { say(\"bison\"); }\n");
    write_exercise("which", "void exercise(void) {\n"
                            "    set_timeout(say, \"timer\", 0);\n"
                            "    set_immediate(say, \"immediate\");\n"
                            "    say(\"script\");\n"
                            "}\n");
    write_file("exercises/which/exercise.json", "{\"ask\": \"which\"}");
}

static void write_pages(const char *locale) {
    g_autofree char *site = g_build_filename(locale, "practice", NULL);
    g_autofree char *handout = g_build_filename(locale, "handout", NULL);
    g_autofree char *reports = g_build_filename(locale, "reports", NULL);
    g_autoptr(Result) practised = loopgrade("practice", "--locale", locale, "--out", site);
    assert_status(practised, 0);
    g_autoptr(Result) handed =
        loopgrade("handout", "--locale", locale, "--out", handout, "--only", "queues,race");
    assert_status(handed, 0);
    g_autoptr(Result) graded = loopgrade("grade", "--locale", locale, "--out", reports, "--only",
                                         "queues,race", "--format", "html");
    assert_status(graded, 0);
}

START_TEST(the_pages_work_for_everyone) {
    write_course();
    write_more_exercises();
    write_file("solutions/sample-a/queues.txt", QUEUES_RIGHT);
    write_file("solutions/sample-a/race.txt", "I do not know");
    write_file("solutions/sample-b/queues.txt", QUEUES_JOB_FIRST);
    write_file("solutions/sample-b/race.txt", "echo\nfoxtrot\n");
    write_pages("en");
    write_pages("vi");
    g_autoptr(Result) result = run("node", TOUR, BROWSERS[_i]);
    assert_status(result, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_pages_work_for_everyone, 0, G_N_ELEMENTS(BROWSERS));
}
