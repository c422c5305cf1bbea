/* The pages in headless Chromium. fixtures/pages/visit.html uses them as a reader would, and writes
 * down what it sees. */
#include "support/support.h"

#include "pages/course.h"

#include <unistd.h>

#define MARKUP "<img src=x onerror=alert(1)>"

static char *find_browser(void) {
    const char *const names[] = {"chromium", "chromium-browser", "google-chrome"};
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(names) && !path; i++) {
        path = g_find_program_in_path(names[i]);
    }
    ck_assert_msg(path, "Chromium is not on the PATH. `./grader/dev test` installs it.");
    return path;
}

/* What the visit saw, a line for each thing. */
static char *visit(void) {
    g_autofree char *browser = find_browser();
    g_autoptr(Result) copied = run("cp", FIXTURES "/pages/visit.html", ".");
    g_autofree char *path = g_canonicalize_filename("visit.html", NULL);
    g_autofree char *address = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(Result) result =
        run(browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--user-data-dir=profile", "--allow-file-access-from-files", "--dump-dom", address,
            geteuid() == 0 ? "--no-sandbox" : NULL);
    assert_status(result, 0);
    assert_lacks(result->err, "Uncaught");
    assert_contains(result->out, "<pre id=\"seen\">");
    return g_strdup(strstr(result->out, "<pre id=\"seen\">"));
}

START_TEST(the_pages_work) {
    write_course();
    write_file("solutions/sample-a/queues.txt", QUEUES_RIGHT);
    write_file("solutions/sample-b/queues.txt", QUEUES_JOB_FIRST "</script>" MARKUP "\n");
    write_file("solutions/sample-b/race.txt", "</pre></template>" MARKUP "\n");
    write_file("solutions/sample-b/" MARKUP ".txt", "a stray");
    write_file("solutions/z\"'>" MARKUP "/queues.txt", QUEUES_JOB_FIRST);
    grade_to_html("full");
    g_autoptr(Result) handout = loopgrade("handout");
    assert_status(handout, 0);

    g_autofree char *seen = visit();
    assert_in_order(
        seen, "start: Step 1 of 4 | script | line 6 | nextTick promises timers | alpha\n",
        "right: Step 2 of 4 | script | line 5 | promises timers | alpha bravo\n",
        "next: Step 3 of 4 | script | line 4 | timers | alpha bravo charlie\n",
        "end: The end | exit |  |  | alpha bravo charlie delta\n",
        "left: Step 4 of 4 | timers | line 3 |  | alpha bravo charlie delta\n",
        "home: Step 1 of 4 |", "slider: Step 3 of 4 |", "mistake: Step 2 of 4 |",
        "remark: The prediction has charlie as its line 2, but this run has bravo.\n",
        "screen: stepper\n", "print: table\n", "link opens: true\n",
        "by score: sample-b z sample-a\n", "again: sample-a z sample-b\n", "filtered: sample-b\n",
        "student on a phone: fits, dark, 0 images, markup as text\n",
        "class on a phone: fits, dark, 0 images, markup as text\n",
        "sheet on a phone: fits, dark, 0 images\n",
        "student on a desk: fits, light, 0 images, markup as text\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_pages_work);
}
