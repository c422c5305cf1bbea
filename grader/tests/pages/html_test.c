#include "support/support.h"

#include "pages/course.h"

static void write_class(void) {
    write_course();
    write_file("solutions/sample-a/queues.txt", QUEUES_RIGHT);
    write_file("solutions/sample-a/race.txt", "echo\nfoxtrot\n");
    write_file("solutions/sample-b/queues.txt", QUEUES_JOB_FIRST);
    write_file("solutions/sample-c/queues.txt", QUEUES_JOB_FIRST);
    write_file("solutions/sample-c/race.txt", "it depends on the weather\n");
}

/* What a reader could find in a page, wherever it is hidden: all but the style and the script. */
static char *read_body(const char *path) {
    g_autofree char *page = read_file(path);
    const char *start = strstr(page, "<body>");
    return g_strndup(start, (gsize)(strstr(start, "<footer") - start));
}

START_TEST(the_class_page_sums_up) {
    write_class();
    grade_to_html("full");
    g_autofree char *page = read_body("reports/index.html");
    assert_in_order(page, "3 students, 2 exercises", "Mean", "<b>1.17</b> of 3", "From 10%: 1",
                    "From 60%: 1", "promise-before-tick", "<b>2</b>", "the hardest first", "race",
                    "50%", "Three &lt;queues&gt;", "55%", "<b>2</b> answered",
                    "<li>alpha</li><li class=\"first-wrong\"", "charlie", "need a person",
                    "students/sample-c.html", "it depends on the weather", "Students",
                    "students/sample-a.html");
}
END_TEST

START_TEST(a_student_sees_the_nearest_order_and_its_run) {
    write_class();
    grade_to_html("full");
    g_autofree char *page = read_body("reports/students/sample-b.html");
    assert_in_order(page, "sample-b", "<b>0.33</b> of 3", "What to look at again", "Your answer",
                    "<span>charlie</span><em>first wrong line", "The nearest possible order",
                    "<span>bravo</span>", "<span>charlie</span>", QUEUES_EXPLANATION,
                    "Step by step", "class=\"focus\"><th>2</th>");
    assert_lacks(page, "sample-a");
    assert_lacks(page, "sample-c");
    g_autofree char *other = read_body("reports/students/sample-a.html");
    assert_in_order(other, "What you had right", "It can also print",
                    "<li>foxtrot</li><li>echo</li>", "order 2 of 2", "class=\"focus\"><th>2</th>",
                    "The answer lacks the order of this run", "<kbd>Home</kbd>");
}
END_TEST

static const char *const LOWER_LEVELS[] = {"format", "score", "hint"};

/* Nobody wrote delta, or foxtrot before echo, so only the key could tell of them. */
START_TEST(nothing_leaks_below_full) {
    write_course();
    write_file("solutions/sample-a/queues.txt", "charlie\nbravo\nalpha\n");
    write_file("solutions/sample-a/race.txt", "echo\nfoxtrot\n");
    write_file("solutions/sample-b/notes.txt", "nothing");
    grade_to_html(LOWER_LEVELS[_i]);
    const char *const pages[] = {"reports/index.html", "reports/students/sample-a.html",
                                 "reports/students/sample-b.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        g_autofree char *page = read_body(pages[i]);
        assert_lacks(page, "delta");
        assert_lacks(page, "<li>foxtrot</li><li>echo</li>");
        assert_lacks(page, QUEUES_EXPLANATION);
        assert_lacks(page, QUEUES_COMMENT);
        assert_lacks(page, "first-wrong");
    }
    g_autofree char *own = read_body(pages[1]);
    assert_contains(own, "<li>charlie</li><li>bravo</li><li>alpha</li>");
    ck_assert((strstr(own, "class=\"total\"") != NULL) == (_i >= 1));
    ck_assert((strstr(own, "What to look at again") != NULL) == (_i >= 2));
}
END_TEST

START_TEST(at_the_lowest_level_right_and_wrong_look_alike) {
    write_course();
    char *pages[2];
    for (int i = 0; i < 2; i++) {
        write_file("solutions/sample-a/queues.txt", i == 0 ? QUEUES_RIGHT : QUEUES_JOB_FIRST);
        grade_to_html("format");
        g_autoptr(Result) both =
            run("sed", "s/bravo/charlie/g", "reports/index.html", "reports/students/sample-a.html");
        pages[i] = g_steal_pointer(&both->out);
    }
    assert_contains(pages[0], "class=\"readable\"");
    ck_assert(g_str_equal(pages[0], pages[1]));
    g_free(pages[0]);
    g_free(pages[1]);
}
END_TEST

START_TEST(one_submission_makes_one_page_of_hints) {
    write_class();
    g_autoptr(Result) result =
        loopgrade("grade", "--submission", "solutions/sample-b", "--format", "html");
    g_autofree char *page = read_body("reports/index.html");
    assert_in_order(page, "Feedback for", "sample-b", "nextTick");
    assert_lacks(page, "Step by step");
    ck_assert(!g_file_test("reports/students", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(an_override_and_a_broken_exercise_are_shown) {
    write_class();
    write_exercise("broken", "this is not C");
    write_file("appeals.csv", "student,exercise,score,reason\nsample-c,race,1.5,A fair point\n");
    g_autoptr(Result) result = loopgrade("grade", "--format", "html", "--overrides", "appeals.csv");
    assert_status(result, 1);
    g_autofree char *page = read_body("reports/students/sample-c.html");
    assert_in_order(page, "ungraded", "1.5/2", "set by your instructor: A fair point");
    g_autofree char *class = read_body("reports/index.html");
    assert_in_order(class, "broken <span class=\"tag\">ungraded", "sample-c", ">override<");
}
END_TEST

START_TEST(the_longest_answer_makes_a_small_page) {
    write_course();
    g_autoptr(GString) answer = g_string_new(QUEUES_RIGHT);
    for (int i = 0; i < 9000; i++) {
        g_string_append(answer, "alpha\n");
    }
    write_file("solutions/sample-a/queues.txt", answer->str);
    grade_to_html("full");
    g_autofree char *page = read_body("reports/students/sample-a.html");
    g_autofree char *class = read_body("reports/index.html");
    assert_contains(page, "These are lines 1 to 30.");
    ck_assert_uint_lt(strlen(page) + strlen(class), 50000);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_class_page_sums_up);
    tcase_add_test(tests, a_student_sees_the_nearest_order_and_its_run);
    tcase_add_loop_test(tests, nothing_leaks_below_full, 0, G_N_ELEMENTS(LOWER_LEVELS));
    tcase_add_test(tests, at_the_lowest_level_right_and_wrong_look_alike);
    tcase_add_test(tests, one_submission_makes_one_page_of_hints);
    tcase_add_test(tests, an_override_and_a_broken_exercise_are_shown);
    tcase_add_test(tests, the_longest_answer_makes_a_small_page);
}
