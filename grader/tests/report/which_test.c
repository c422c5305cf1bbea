/* `ask: which`, from the handout to the report. */
#include "report/sample.h"

#define CHOICES "exercises/pick/choices.json"

static void write_pick(void) {
    write_exercise("pick",
                   "set_timeout(say, \"timeout\", 0); set_immediate(say, \"immediate\");"
                   "next_tick(say, \"tick\"); say(\"main\");",
                   "{\"ask\": \"which\"}");
}

/* The labels of the recorded choices that start with main and tick, and have two more lines. */
static char *right_labels(void) {
    g_autoptr(cJSON) choices = read_json(CHOICES);
    GString *labels = g_string_new(NULL);
    for (int i = 0; i < cJSON_GetArraySize(choices); i++) {
        g_auto(GStrv) lines = json_to_strings(cJSON_GetArrayItem(choices, i));
        if (g_strv_length(lines) == 4 && g_str_equal(lines[0], "main") &&
            g_str_equal(lines[1], "tick")) {
            g_string_append_c(labels, (char)('A' + i));
        }
    }
    ck_assert_uint_eq(labels->len, 2);
    return g_string_free(labels, false);
}

START_TEST(the_handout_records_the_choices_that_grade_then_uses) {
    write_pick();
    expect(0, "export", "--format", "keys", "--out", "keys.json");
    write_answer("sample-a", "pick", "A");
    g_autoptr(Result) unrecorded = loopgrade("grade", "--out", "early");
    assert_contains(unrecorded->err, "It has no choices.json");
    expect(0, "handout");
    assert_file_has("handout/sheet.html", "<input type=\"checkbox\" value=\"A\"");
    assert_file_has("handout/README.md", "**A**\n\n    ");
    assert_folder_is("handout/exercises/pick", "exercise.c");
    assert_file_has("keys.json", "\"choices\":[[");
    g_autofree char *right = right_labels();
    write_answer("sample-a", "pick", right);
    write_answer("sample-b", "pick", "main\ntick\ntimeout\nimmediate\n");
    expect(0, "grade", "--keys", "keys.json", "--out", "by-keys");
    expect(0, "grade");
    assert_valid_report("reports/report.json");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    g_autoptr(cJSON) by_keys = read_json("by-keys/report.json");
    assert_answer(report, "sample-a", "pick", "correct", 1);
    assert_answer(by_keys, "sample-a", "pick", "correct", 1);
    assert_answer(report, "sample-b", "pick", "wrong", 0);
    ck_assert_int_eq(
        cJSON_GetArraySize(json_field(find_answer(report, "sample-a", "pick"), "ticked")), 2);
}
END_TEST

START_TEST(recorded_choices_outlast_what_would_be_picked_today) {
    const char *recorded =
        "[[\"tick\", \"main\"], [\"main\", \"tick\", \"timeout\", \"immediate\"],"
        " [\"main\", \"tick\", \"immediate\", \"timeout\"], [\"main\"]]";
    write_pick();
    write_file(CHOICES, recorded);
    expect(0, "handout");
    assert_file_is(CHOICES, recorded);
    write_answer("sample-a", "pick", "B, C");
    expect(0, "grade");
    g_autoptr(cJSON) report = read_json("reports/report.json");
    assert_answer(report, "sample-a", "pick", "correct", 1);

    expect(0, "export", "--format", "moodle", "--out", "quiz.xml");
    assert_file_has("quiz.xml", "fraction=\"50\"");
    assert_file_has("quiz.xml", "fraction=\"-50\"");

    write_file(CHOICES, "[[\"old\", \"lines\"], [\"lines\", \"old\"]]");
    g_autoptr(Result) stale = loopgrade("handout");
    assert_status(stale, 2);
    assert_contains(stale->err, "delete choices.json");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_handout_records_the_choices_that_grade_then_uses);
    tcase_add_test(tests, recorded_choices_outlast_what_would_be_picked_today);
}
