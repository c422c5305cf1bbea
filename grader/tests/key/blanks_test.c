#include "support/support.h"

#include "key/blanks.h"

static const struct {
    const char *pattern, *line;
    bool fits;
} FITS[] = {
    {"took …ms", "took 104ms", true},
    {"took …ms", "took 104s", false},
    {"[  …] a", "[105] a", true},
    {"… of …", "1 of 2 of 3", true},
    {"a…a", "a", false},
    {"port …", "port", true},
    {"…", "", true},
    {"plain", "plain ", false},
};

START_TEST(a_blank_stands_for_any_text) {
    ck_assert_int_eq(line_fits(FITS[_i].pattern, FITS[_i].line), FITS[_i].fits);
}
END_TEST

static const char *const FRAMES[][2] = {
    {"Error: a\n    at f (/my files/a.js:1:2)\n    at node:internal/main:3:4\nb\n",
     "Error: a\nb\n"},
    {"Error: a\n    at new Promise (<anonymous>) {\n  code: 1\n}", "Error: a {\n  code: 1\n}"},
    {"[\n  Error\n      at async Promise.all (index 0),\n  1\n]", "[\n  Error,\n  1\n]"},
    {"E\n    at a.js:1:1\n    ... 4 lines matching cause stack trace ...\n    at a.js:2:1", "E"},
    {"    at f (a.js:1:2)\n    at g (a.js:3:4)\nb\n", "b\n"},
    {"we meet\n  at 10:30:00\n  at home (upstairs)",
     "we meet\n  at 10:30:00\n  at home (upstairs)"},
};

START_TEST(only_frames_are_dropped) {
    g_autofree char *rest = text_without_frames(FRAMES[_i][0]);
    ck_assert_str_eq(rest, FRAMES[_i][1]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_blank_stands_for_any_text, 0, G_N_ELEMENTS(FITS));
    tcase_add_loop_test(tests, only_frames_are_dropped, 0, G_N_ELEMENTS(FRAMES));
}
