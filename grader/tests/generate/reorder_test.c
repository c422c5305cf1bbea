#include "generate/labels.h"
#include "generate/reorder.h"
#include "support/support.h"

/* A digit is a label; the last number is how many arrangements there are. */
static const struct {
    const char *source;
    guint arrangements;
} BLOCKS[] = {
    {"f('0');\ng('1');\nh('2');\n", 6},
    {"f('0')\ng(() => {\n  h('1')\n  h('2')\n})\n", 4},
    {"f('0');\r\n\r\ng(() => {\r\n  h('1');\r\n});\r\n", 2},
    {"f('0'); g('1');\n", 1},
    {"f('0');\nconst a = g('1');\nh('2');\n", 1},
    {"let n = g();\nf(n, '0');\nf(++n, '1');\nh('2');\n", 3},
    {"let n = g();\nfunction up() { n++; }\nf(up, '0');\nf(n, '1');\n", 1},
    {"const fs = require('fs');\nfs.f('0');\nfs.g('1');\n", 2},
    {"async function f() {\n  g('0');\n  g(await h());\n  g('1');\n}\n", 1},
    {"f(async () => { await g('0'); });\nf('1');\n", 2},
    {"f('0');\nprocess.exit();\nf('1');\n", 1},
    {"function spin() { while (g()); }\nf('0');\nspin();\nf('1');\n", 1},
};

START_TEST(only_independent_statements_trade_places) {
    g_autoptr(GString) source = g_string_new(BLOCKS[_i].source);
    for (char digit[] = "0"; *digit <= '2'; ++*digit) {
        g_autofree char *placeholder = placeholder_new((guint)(*digit - '0'));
        g_string_replace(source, digit, placeholder, 0);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint32 seed = 0; seed < 200; seed++) {
        char *text = reordered(source->str, LANGUAGE_JAVASCRIPT, seed);
        ck_assert_uint_eq(strlen(text), source->len);
        g_hash_table_add(seen, text);
    }
    ck_assert(g_hash_table_contains(seen, source->str));
    ck_assert_uint_eq(g_hash_table_size(seen), BLOCKS[_i].arrangements);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_independent_statements_trade_places, 0, G_N_ELEMENTS(BLOCKS));
}
