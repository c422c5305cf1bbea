/* The item analysis and the signs of copying reach the instructor, and nobody else. */
#include "report/sample.h"

#define PROGRAM(first, second)                                                           \
    "#include <loopgrade.h>\nvoid exercise(void) { set_immediate(say, \"" second "\"); " \
    "say(\"" first "\"); }\n"

START_TEST(a_borrowed_answer_is_told_to_the_instructor_alone) {
    write_class();
    write_file("exercises/dealt/variants/a/exercise.c", PROGRAM("ant", "bee"));
    write_file("exercises/dealt/variants/b/exercise.c", PROGRAM("cat", "dog"));
    write_file("assigned.csv", "student,exercise,variant\nsample-a,dealt,a\nsample-b,dealt,b\n"
                               "sample-c,dealt,a\nsample-d,dealt,b\n");
    write_answer("sample-a", "dealt", "ant\nbee\n");
    write_answer("sample-b", "dealt", "ant\nbee\n");
    expect(0, "grade", "--format", "html");
    assert_valid_report("reports/report.json");
    assert_file_has("reports/report.json", "{\"student\":\"sample-b\",\"exercise\":\"dealt\","
                                           "\"variant\":\"b\",\"fits\":\"a\"}");
    assert_file_has("reports/index.html", "Signs of copying");
    g_autofree char *page = read_file("reports/students/sample-b.html");
    assert_lacks(page, "copying");

    expect(0, "grade", "--submission", "solutions/sample-b", "--out", "own");
    g_autofree char *own = read_file("own/report.json");
    assert_lacks(own, "borrowed_answers");
    assert_lacks(own, "item_analysis");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_borrowed_answer_is_told_to_the_instructor_alone);
}
