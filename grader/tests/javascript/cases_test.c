/* Each program in fixtures/cases has its exact key beside it. */
#include "compare.h"

#include <glob.h>

static glob_t programs;

static char *joined(const cJSON *lines) {
    g_auto(GStrv) strings = json_to_strings(lines);
    return g_strjoinv("\n", strings);
}

START_TEST(the_key_is_exact) {
    const char *program = programs.gl_pathv[_i];
    g_autofree char *known_path =
        g_strdup_printf("%.*s.json", (int)(strrchr(program, '.') - program), program);
    g_autoptr(cJSON) known = read_json(known_path);
    g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(known, "orders")) {
        g_hash_table_add(wanted, joined(order));
    }

    g_autoptr(Result) result = search(program, 24, DEFAULT_LAG);
    assert_status(result, 0);
    g_autoptr(cJSON) key = parse_json(result->out);
    ck_assert_msg(json_is_true(key, "complete"), "%s: the key is incomplete", program);
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        g_autofree char *lines = joined(json_field(order, "lines"));
        ck_assert_msg(g_hash_table_remove(wanted, lines), "%s wrongly has:\n%s", program, lines);
        ck_assert_str_eq(json_string(order, "ending"), json_string(known, "ending"));
        ck_assert_int_eq(json_int(order, "exit_code", 0), json_int(known, "exit_code", 0));
    }
    ck_assert_msg(g_hash_table_size(wanted) == 0, "%s lacks %u orders", program,
                  g_hash_table_size(wanted));
}
END_TEST

void add_tests(TCase *tests) {
    if (glob(FIXTURES "/cases/*/*js", 0, NULL, &programs) != 0) {
        g_error("the cases are missing");
    }
    tcase_add_loop_test(tests, the_key_is_exact, 0, (int)programs.gl_pathc);
}
