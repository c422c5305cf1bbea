#include "keys.h"

static int count_orders(int lag_ms) {
    g_autofree char *lag = g_strdup_printf("%d", lag_ms);
    g_autoptr(cJSON) key = key_json("it", "--lag", lag);
    return cJSON_GetArraySize(json_field(key, "orders"));
}

static const int GAPS[] = {4, 5, 13, 20};

START_TEST(the_margin_is_the_smallest_lag_at_which_the_key_grows) {
    g_autofree char *body = g_strdup_printf(
        "set_timeout(say, \"long\", %d);\nset_timeout(say, \"short\", 100);", 100 + GAPS[_i]);
    write_exercise("it", "", body);
    g_autoptr(cJSON) key = key_json("it");
    ck_assert_int_eq(json_int(key, "margin_ms", -1), GAPS[_i]);
    ck_assert_int_eq(count_orders(GAPS[_i] - 1), 1);
    ck_assert_int_eq(count_orders(GAPS[_i]), 2);

    g_autoptr(Result) result = loopgrade("run", "it", "--runs", "0");
    assert_contains(result->err, "on line 4");
    assert_contains(result->err, "on line 5");
}

START_TEST(delays_far_apart_have_no_margin) {
    write_exercise("it", "", "set_timeout(say, \"long\", 121); set_timeout(say, \"short\", 100);");
    g_autoptr(cJSON) key = key_json("it");
    ck_assert(cJSON_IsNull(json_field(key, "margin_ms")));
}

START_TEST(a_long_chain_of_ticks_races_a_near_timer) {
    g_autofree char *body = g_strdup_printf(
        "set_timeout(say, \"timer\", %d); set_immediate(say, \"immediate\"); tick(NULL);",
        _i == 0 ? 40 : 4000);
    write_exercise(
        "it", "static int n; static void tick(void *a) { if (++n < 400000) next_tick(tick, a); }",
        body);
    g_autoptr(Result) result = loopgrade("run", "it", "--runs", "0", "--json");
    g_autoptr(cJSON) key = parse_json(result->out);
    ck_assert_int_eq(json_is_true(key, "depends_on_speed"), _i == 0);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(key, "orders")), _i == 0 ? 2 : 1);
    ck_assert_int_eq(strstr(result->err, "machine's speed") != NULL, _i == 0);
}

START_TEST(a_long_loop_in_c_races_a_timer) {
    write_exercise("it", "",
                   "set_timeout(say, \"timer\", 30); set_immediate(say, \"immediate\");"
                   "for (int n = 0; n < 3000000; n++) {}");
    g_autoptr(cJSON) key = key_json("it");
    ck_assert_int_eq(cJSON_GetArraySize(json_field(key, "orders")), 2);
}

static int schedules_for(const char *helpers, const char *body) {
    write_exercise("it", helpers, body);
    g_autoptr(cJSON) key = key_json("it");
    return json_int(key, "schedules", -1);
}

START_TEST(schedules_grow_no_faster_than_equal_timers) {
    int few = schedules_for("", "for (int n = 0; n < 200; n++) set_timeout(say, \"t\", 5);");
    int many = schedules_for("", "for (int n = 0; n < 2000; n++) set_timeout(say, \"t\", 5);");
    ck_assert_int_le(many, 11 * few);
}

START_TEST(reads_that_only_count_themselves_are_not_tried_in_every_order) {
    enum { ORDERS_OF_TEN = 3628800 };
    int schedules =
        schedules_for("static int left = 10; static void got(int e, const char *t, void "
                      "*a) { if (--left == 0) console_log(\"all\"); }",
                      "for (int n = 0; n < 10; n++) fs_read_file(__FILE__, got, NULL);");
    ck_assert_int_lt(schedules, ORDERS_OF_TEN / 100);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_margin_is_the_smallest_lag_at_which_the_key_grows, 0,
                        G_N_ELEMENTS(GAPS));
    tcase_add_test(tests, delays_far_apart_have_no_margin);
    tcase_add_loop_test(tests, a_long_chain_of_ticks_races_a_near_timer, 0, 2);
    tcase_add_test(tests, a_long_loop_in_c_races_a_timer);
    tcase_add_test(tests, schedules_grow_no_faster_than_equal_timers);
    tcase_add_test(tests, reads_that_only_count_themselves_are_not_tried_in_every_order);
}
