/* On the shipped course, the practice page says what `grade` says, and is small. */
#include "support/support.h"

#include <sys/stat.h>

static const char AGREEMENT[] = PROJECT_ROOT "/grader/tests/practice/agreement.mjs";

START_TEST(the_page_agrees_with_grade) {
    enum { MOST_COMPRESSED_BYTES = 1000000 };
    const char *only = LOOPGRADE_JAVASCRIPT ? "*" : "0*";
    g_autoptr(Result) result =
        run("node", AGREEMENT, LOOPGRADE_PROGRAM, PROJECT_ROOT, "200", "--only", only);
    assert_status(result, 0);

    g_autoptr(Result) packed = run("gzip", "site/index.html");
    struct stat status;
    ck_assert_int_eq(stat("site/index.html.gz", &status), 0);
    ck_assert_int_lt(status.st_size, MOST_COMPRESSED_BYTES);
}
END_TEST

/* What the course may lack: many orders, repeated lines, a blank, standard error, and ticking. */
START_TEST(and_on_unusual_programs) {
    static const char RACES[] = "#include <loopgrade.h>\n"
                                "void exercise(void) {\n"
                                "    set_timeout(say, \"timer\", 0);\n"
                                "    set_timeout(say, \"again\", 2);\n"
                                "    set_immediate(say, \"again\");\n"
                                "    set_immediate(say, \"immediate\");\n"
                                "    next_tick(say, \"tick\");\n"
                                "}\n";
    static const char *const ASKS[] = {"one", "all", "which"};
    for (size_t i = 0; i < G_N_ELEMENTS(ASKS); i++) {
        g_autofree char *program = g_strdup_printf("exercises/ask-%s/exercise.c", ASKS[i]);
        g_autofree char *path = g_strdup_printf("exercises/ask-%s/exercise.json", ASKS[i]);
        g_autofree char *settings = g_strdup_printf("{\"ask\": \"%s\"}", ASKS[i]);
        write_file(program, RACES);
        write_file(path, settings);
    }
    if (LOOPGRADE_JAVASCRIPT) {
        write_file("exercises/blank/exercise.js", "setImmediate(() => console.log('later'));\n"
                                                  "console.error('careful');\n"
                                                  "console.log(`pid ${process.pid}`);\n");
    }
    g_autoptr(Result) result =
        run("node", AGREEMENT, LOOPGRADE_PROGRAM, ".", "300", "--locale", _i ? "vi" : "en");
    assert_status(result, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, and_on_unusual_programs, 0, 2);
    tcase_add_test(tests, the_page_agrees_with_grade);
}
