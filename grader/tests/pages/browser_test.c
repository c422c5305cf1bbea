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
static char *visit(const char *fixture) {
    g_autofree char *browser = find_browser();
    g_autoptr(Result) copied = run("cp", fixture, "visit.html");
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
    write_file("solutions/sample-b/queues.txt", QUEUES_JOB_FIRST);
    write_file("solutions/sample-b/race.txt", "</script></pre></template>" MARKUP "\n");
    write_file("solutions/sample-b/" MARKUP ".txt", "a stray");
    write_file("solutions/z\"'>" MARKUP "/queues.txt", QUEUES_JOB_FIRST);
    grade_to_html("full");
    g_autoptr(Result) handout = loopgrade("handout");
    assert_status(handout, 0);

    g_autofree char *seen = visit(FIXTURES "/pages/visit.html");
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

START_TEST(the_answer_sheet_saves_what_grade_reads) {
    write_course();
    g_autoptr(Result) handout = loopgrade("handout");
    assert_status(handout, 0);
    g_autofree char *seen = visit(FIXTURES "/pages/answer.html");
    assert_in_order(seen, "without an id: 0 files, student\n", "draft: sample-a, 2 answered\n",
                    "on paper: alpha bravo charlie delta\n", "file: answers.txt\n",
                    "after a change: changed\n", "cleared: 0 drafts, 0 answered\n");

    const char *saved = strstr(seen, "loopgrade answer sheet");
    g_autofree char *text = g_strndup(saved, (gsize)(strstr(saved, "after a change") - saved));
    write_file("solutions/answers.txt", text);
    g_autoptr(Result) grade = loopgrade("grade");
    assert_status(grade, 0);
    g_autoptr(cJSON) report = read_json("reports/report.json");
    const cJSON *student = json_field(report, "students")->child;
    ck_assert_str_eq(json_string(student, "id"), "sample-a");
    ck_assert_int_eq(json_int(student, "score", 0), 3);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_answer_sheet_saves_what_grade_reads);
    tcase_add_test(tests, the_pages_work);
}
