#include "support/support.h"

#include "report/template.h"

static const struct {
    const char *template, *values, *html;
} CASES[] = {
    {"{{a}} {{n}}{{absent}}", "{\"a\": \"<'&\\\">\", \"n\": 0.5}", "&lt;&apos;&amp;&quot;&gt; 0.5"},
    {"{{a}}", "{\"a\": \"{{b}}\", \"b\": \"no\"}", "{{b}}"},
    {"{{a}}", "{\"a\": \"x\\u202e\\u001b\\ny\"}", "x\\u202e\\x1b\ny"},
    {"{{`a}}", "{\"a\": \"`<b>` and `\"}", "<code>&lt;b&gt;</code> and `"},
    {"{{&a}}", "{\"a\": \"<b>\"}", "<b>"},
    {"{{#l}}{{.}}{{s}}{{/l}}", "{\"l\": [1, 2], \"s\": \";\"}", "1;2;"},
    {"{{#l}}x{{/l}}{{^l}}none{{/l}}", "{\"l\": []}", "none"},
    {"{{#n}}{{n}}{{/n}}", "{\"n\": 0}", "0"},
    {"a\n{{#yes}}\nb\n{{/yes}}\n{{#no}}\nc\n{{/no}}\nd", "{\"yes\": true}", "a\nb\nd"},
};

START_TEST(fills_a_template) {
    g_autoptr(cJSON) values = parse_json(CASES[_i].values);
    g_autoptr(GString) html = g_string_new(NULL);
    template_html(html, CASES[_i].template, values);
    ck_assert_str_eq(html->str, CASES[_i].html);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, fills_a_template, 0, G_N_ELEMENTS(CASES));
}
