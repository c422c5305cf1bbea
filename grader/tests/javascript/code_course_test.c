/* The course's code exercises accept every right solution, and fail every wrong one. */
#include "support/support.h"

START_TEST(right_solutions_pass_and_wrong_ones_fail) {
    const char *class = FIXTURES "/code";
    g_autoptr(Result) result =
        loopgrade("grade", PROJECT_ROOT, "--only", "9?-*", "--solutions", class, "--out", "out");
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("out/report.json");
    int graded = 0;
    const cJSON *student = NULL;
    cJSON_ArrayForEach(student, json_field(report, "students")) {
        const char *id = json_string(student, "id");
        const char *allowed =
            g_str_has_prefix(id, "right") ? "correct missing" : "partial wrong missing";
        const cJSON *answer = NULL;
        cJSON_ArrayForEach(answer, json_field(student, "answers")) {
            ck_assert_msg(strstr(allowed, json_string(answer, "verdict")), "%s, %s: %s", id,
                          json_string(answer, "exercise"), json_string(answer, "feedback"));
            graded += json_field(answer, "scenarios") != NULL;
        }
    }
    ck_assert_int_ge(graded, 50);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, right_solutions_pass_and_wrong_ones_fail);
}
