/* What keys and traces say about the program's text, and the ways in which people save that. */
#include "compare.h"

static const struct {
    const char *file, *program, *crash;
} CRASHES[] = {
    {"a.js", "\nthrow new RangeError('far');", "a.js:2: RangeError: far"},
    {"a.js", "setTimeout(() => {\n\n  throw 'text';\n});", "a.js:3: text"},
    {"a.js", "\n\nmissing();", "a.js:3: ReferenceError: missing is not defined"},
    {"a.js", "\nPromise.reject(7)\n.finally(() => {});", "a.js:2: UnhandledPromiseRejection: 7"},
    {"a.js", "\nsetTimeout(1);", "a.js:2: TypeError: The \"callback\" argument must be"},
    {"a.mjs", "await 0;\nthrow new Error('late');", "a.mjs:2: Error: late"},
};

START_TEST(a_crash_names_its_line) {
    write_file(CRASHES[_i].file, CRASHES[_i].program);
    g_autoptr(Result) result = loopgrade("run", CRASHES[_i].file, "--runs", "0");
    assert_status(result, 0);
    assert_contains(result->out, CRASHES[_i].crash);
}
END_TEST

START_TEST(a_trace_names_the_origin_of_each_job) {
    write_file("a.js", "(async () => {\n"
                       "  await 0;\n"
                       "  try { await Promise.reject(); }\n"
                       "  catch { console.log('caught'); }\n"
                       "})();\n"
                       "Promise.reject()\n"
                       "  .catch(() => {})\n"
                       "  .then(() => {});\n");
    g_autoptr(Result) result = loopgrade("explain", "a.js");
    assert_status(result, 0);
    assert_contains(result->out, "(await), line 2");
    assert_contains(result->out, "(await), line 3");
    assert_contains(result->out, "(catch), line 7");
    assert_contains(result->out, "(then), line 8");
}
END_TEST

#define BODY(newline)                                                                     \
    "// it's first" newline "try { null.x } catch (e) { console.log(e.message) }" newline \
    "for (let i = 0; i < 1e12; i++) {}" newline "console.log('é') // last"

static const char *const SAVED_FORMS[] = {
    BODY("\n"),
    BODY("\r\n"),
    BODY("\r"),
    BODY("\xC2\xA0\n\t"),
    "\xEF\xBB\xBF" BODY("\n"),
    "#!/usr/bin/env node\n" BODY("\n"),
};

START_TEST(every_saved_form_gives_the_same_key) {
    write_file("my puzzle (1).js", SAVED_FORMS[_i]);
    g_autoptr(Result) result = search("my puzzle (1).js", 24, DEFAULT_LAG);
    g_auto(GStrv) orders = orders_of(result, " ");
    ck_assert_str_eq(orders[0], "Cannot read properties of null (reading 'x') é");
}
END_TEST

START_TEST(another_encoding_is_named) {
    write_file("a.js", "console.log('\xE9')");
    g_autoptr(Result) result = search("a.js", 24, DEFAULT_LAG);
    assert_status(result, 2);
    assert_contains(result->err, "UTF-8");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_crash_names_its_line, 0, G_N_ELEMENTS(CRASHES));
    tcase_add_test(tests, a_trace_names_the_origin_of_each_job);
    tcase_add_loop_test(tests, every_saved_form_gives_the_same_key, 0, G_N_ELEMENTS(SAVED_FORMS));
    tcase_add_test(tests, another_encoding_is_named);
}
