#include "support/support.h"

START_TEST(a_broken_library_stops_only_the_job_that_needs_it) {
    write_file("exercises/one/exercise.c",
               "#include <loopgrade.h>\nvoid exercise(void) { console_log(\"a\"); }\n");
    write_file("solutions/sample-a/one.txt", "a\n");
    write_file("lib/" LIBXML2_SONAME, "");
    g_setenv("LD_LIBRARY_PATH", "lib", TRUE);
    g_autoptr(Result) plain = loopgrade("grade");
    assert_status(plain, 0);
    g_autofree char *before = read_file("reports/report.json");

    write_file("solutions/sample-b/one.html", "<p>a</p>");
    g_autoptr(Result) html = loopgrade("grade");
    assert_status(html, 2);
    assert_contains(html->err, "Install the package that has " LIBXML2_SONAME);
    g_autofree char *after = read_file("reports/report.json");
    ck_assert_str_eq(after, before);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_broken_library_stops_only_the_job_that_needs_it);
}
