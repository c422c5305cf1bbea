/* What each level of --feedback gives away, in every output. */
#include "report/sample.h"

#define FORMATS "html,csv,junit,github,gradescope"

/* The lines are put together at run time, so that they can only have come from the key. */
static void write_secret_course(void) {
    write_exercise("order",
                   "static char a[] = \"zq?\", b[] = \"zq?\", c[] = \"zq?\", d[] = \"zq?\";\n"
                   "a[2] = 'A', b[2] = 'B', c[2] = 'C', d[2] = 'D';\n"
                   "set_timeout(say, d, 0);\nqueue_microtask(say, c);\nnext_tick(say, b);\nsay(a);",
                   "{\"explanation\": \"EXPLAINED\", \"also_accept\": [[\"zqD\", \"ACCEPTED\"]]}");
    write_exercise("race",
                   "static char t[] = \"zq?\", i[] = \"zq?\";\nt[2] = 'T', i[2] = 'I';\n"
                   "set_timeout(say, t, 0);\nset_immediate(say, i);",
                   "{\"ask\": \"all\", \"required\": [[\"zqT\", \"zqI\"], [\"zqI\", \"zqT\"]]}");
    write_exercise("unanswered", "console_log(\"zq%c\", 'U');", NULL);
    write_exercise("broken", "console_log(\"zqX\"); not C", NULL);
}

/* Standard output, standard error, the step's summary and every file, as one text. */
static char *all_output(const char *source, const char *level) {
    g_autofree char *script = g_strdup_printf(
        "rm -rf out; mkdir out; GITHUB_STEP_SUMMARY=out/step.md \"$0\" grade %s --feedback %s "
        "--format " FORMATS " --out out 2>&1; [ $? = 1 ] && find out/* -type f | sort | xargs cat",
        source, level);
    g_autoptr(Result) result = run("sh", "-c", script, LOOPGRADE_PROGRAM);
    assert_status(result, 0);
    return g_steal_pointer(&result->out);
}

/* The letters of the printed lines in `text`, in the order in which they come. */
static char *lines_named(const char *text) {
    GString *letters = g_string_new(NULL);
    for (const char *at = text; (at = strstr(at, "zq")); at += 2) {
        g_string_append_c(letters, at[2]);
    }
    return g_string_free(letters, FALSE);
}

static const char *const SOURCES[] = {"--solutions solutions", "--submission solutions/sample-a"};

START_TEST(below_full_no_output_holds_a_legal_order) {
    write_secret_course();
    write_answer("sample-a", "order", "zqA\nzqC\nzqB\nzqD\n");
    write_answer("sample-a", "race", "zqT\n");
    write_answer("sample-b", "order", "I cannot tell\n");
    static const char *const LEVELS[] = {"format", "score", "hint", "full"};
    for (size_t i = 0; i < G_N_ELEMENTS(LEVELS); i++) {
        g_autofree char *text = all_output(SOURCES[_i], LEVELS[i]);
        g_autofree char *letters = lines_named(text);
        // At `full` the same search must find each, or it would prove nothing.
        bool is_full = g_str_equal(LEVELS[i], "full");
        const char *const found[] = {
            strstr(letters, "ABCD"),   strstr(letters, "TI"),    strstr(letters, "IT"),
            strstr(text, "EXPLAINED"), strstr(text, "ACCEPTED"), strchr(letters, 'X'),
        };
        for (size_t j = 0; j < G_N_ELEMENTS(found); j++) {
            ck_assert_msg((found[j] != NULL) == is_full, "%s, search %zu: %.200s", LEVELS[i], j,
                          found[j] ? found[j] : "not found");
        }
        ck_assert_msg(is_full || !strchr(letters, 'U'), "%s names an unanswered line", LEVELS[i]);
        ck_assert_int_eq(strstr(text, "promise-before-tick") != NULL, i >= 2);
        assert_valid_report("out/report.json");
    }
}
END_TEST

/* With two of the lines' names exchanged, all that is said of a wrong answer must be what is said
 * of the right one. */
START_TEST(at_format_a_wrong_answer_looks_like_a_right_one) {
    write_secret_course();
    write_answer("sample-a", "order", "zqA\nzqB\nzqC\nzqD\n");
    g_autofree char *right = all_output(SOURCES[_i], "format");
    write_answer("sample-a", "order", "zqA\nzqC\nzqB\nzqD\n");
    g_autofree char *wrong = all_output(SOURCES[_i], "format");
    for (char *at = wrong; (at = strstr(at, "zq")); at += 2) {
        if (at[2] == 'B' || at[2] == 'C') {
            at[2] = at[2] == 'B' ? 'C' : 'B';
        }
    }
    size_t same = 0;
    while (right[same] && right[same] == wrong[same]) {
        same++;
    }
    ck_assert_msg(right[same] == wrong[same], "%.300s\nagainst\n%.300s", right + same,
                  wrong + same);
    assert_contains(right, "\"verdict\":\"readable\",\"score\":null");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, below_full_no_output_holds_a_legal_order, 0, G_N_ELEMENTS(SOURCES));
    tcase_add_loop_test(tests, at_format_a_wrong_answer_looks_like_a_right_one, 0,
                        G_N_ELEMENTS(SOURCES));
}
