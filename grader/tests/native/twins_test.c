/* The C twins of the core cases: exact keys, and live runs that stay inside them. */
#include "native/runs.h"

static GPtrArray *twins;

static bool has_order(const cJSON *key, const cJSON *lines) {
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        if (cJSON_Compare(json_field(order, "lines"), lines, true)) {
            return true;
        }
    }
    return false;
}

START_TEST(a_twin_has_exactly_the_key_of_its_case) {
    g_autofree char *name = g_path_get_basename(twins->pdata[_i]);
    g_autofree char *known = g_strdup_printf(FIXTURES "/cases/core/%s.json", name);
    g_autofree char *source = g_strconcat(twins->pdata[_i], ".c", NULL);
    g_autoptr(cJSON) expected = read_json(known);
    const char *ending = json_string(expected, "ending");
    g_autoptr(cJSON) key = key_of(source, g_str_equal(ending, "never") ? 1 : 50);

    int count = cJSON_GetArraySize(json_field(key, "orders"));
    ck_assert_msg(count == cJSON_GetArraySize(json_field(expected, "orders")), "%s has %d orders",
                  name, count);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(expected, "orders")) {
        ck_assert_msg(has_order(key, order), "%s lacks %s", name, cJSON_PrintUnformatted(order));
    }
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        ck_assert_str_eq(json_string(order, "ending"), ending);
        ck_assert_int_eq(json_int(order, "exit_code", 0), json_int(expected, "exit_code", 0));
    }
}
END_TEST

START_TEST(every_core_case_has_a_twin) {
    g_autoptr(GPtrArray) cases = stems_in(FIXTURES "/cases/core", ".json");
    ck_assert_uint_eq(twins->len, cases->len);
}
END_TEST

START_TEST(live_runs_show_both_sides_of_the_race) {
    g_autoptr(cJSON) key = key_of(FIXTURES "/twins/timeout-or-immediate.c", 1000);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(key, "orders")), 2);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(key, "orders")) {
        ck_assert_int_ge(json_int(order, "seen", 0), 25);
    }
}
END_TEST

START_TEST(live_runs_show_one_order_inside_io) {
    g_autoptr(cJSON) key = key_of(FIXTURES "/twins/inside-io.c", 1000);
    g_autofree char *orders = orders_text(key);
    ck_assert_str_eq(orders, "tick,immediate,timer");
    int seen = json_int(json_field(key, "orders")->child, "seen", 0);
    ck_assert_int_gt(seen, 0);
    ck_assert_int_eq(seen + json_int(key, "stalled", 0), 1000);
}
END_TEST

void add_tests(TCase *tests) {
    twins = stems_in(FIXTURES "/twins", ".c");
    tcase_add_loop_test(tests, a_twin_has_exactly_the_key_of_its_case, 0, (int)twins->len);
    tcase_add_test(tests, every_core_case_has_a_twin);
    tcase_add_test(tests, live_runs_show_both_sides_of_the_race);
    tcase_add_test(tests, live_runs_show_one_order_inside_io);
}
