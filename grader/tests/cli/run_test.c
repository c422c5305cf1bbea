#include "support/support.h"

#include "cli/programs.h"

static cJSON *json_of(Result *result) {
    assert_status(result, 0);
    cJSON *json = parse_json(result->out);
    result_free(result);
    return json;
}

#define run_json(...) json_of(loopgrade("run", "--json", __VA_ARGS__))

static char *printed_lines(const cJSON *order) {
    GString *text = g_string_new(NULL);
    const cJSON *line = NULL;
    cJSON_ArrayForEach(line, json_field(order, "lines")) {
        g_string_append_printf(text, "%s\n", line->valuestring);
    }
    return g_string_free(text, FALSE);
}

START_TEST(one_order_is_shown_plainly) {
    write_file("fixed.c", FIXED_C);
    g_autoptr(Result) result = loopgrade("run", "fixed.c", "--runs", "20");
    assert_status(result, 0);
    assert_contains(result->out, "fixed: 1 possible order\n");
    assert_contains(result->out, "\n    now\n    later\n");
    assert_contains(result->out, "20 live runs saw ");
    ck_assert_str_eq(result->err, "");
}
END_TEST

START_TEST(a_race_shows_where_the_orders_part) {
    write_file("race.c", C_PROGRAM("console_log(\"main\");\nset_timeout(say, \"timer\", 0);\n"
                                   "set_immediate(say, \"immediate\");\n"));
    g_autoptr(Result) result = loopgrade("run", "race.c", "--runs", "0");
    assert_status(result, 0);
    assert_contains(result->out, "    Order 1      Order 2\n"
                                 "    main         main\n"
                                 "  * immediate    timer\n"
                                 "  * timer        immediate\n");
    assert_contains(result->out, "The orders part at line 2");
    assert_lacks(result->out, "live run");
}
END_TEST

START_TEST(a_large_key_is_shown_as_fixed_and_varying_parts) {
    write_file("stats.c", FOUR_STATS_C);
    g_autoptr(Result) result = loopgrade("run", "stats.c", "--runs", "0");
    assert_status(result, 0);
    assert_contains(result->out, "24 possible orders");
    assert_contains(result->out, "    start\n"
                                 "  ┌ in one of 24 ways\n"
                                 "  │ apple    place 1 to 4\n"
                                 "  │ berry    place 1 to 4\n"
                                 "  │ cherry   place 1 to 4\n"
                                 "  │ damson   place 1 to 4\n"
                                 "  └\n"
                                 "    all done\n");
    assert_lacks(result->out, "Order 1");
}
END_TEST

START_TEST(a_varying_part_says_what_always_follows_what) {
    const char *source = FIXTURES "/twins/four-reads-three-timers.c";
    g_autoptr(Result) result = loopgrade("run", source, "--runs", "0");
    assert_status(result, 0);
    assert_contains(result->out, "  │ read d    place 1 to 7\n"
                                 "  │ timer 2   place 2 to 6, after `timer 1`\n"
                                 "  │ timer 3   place 3 to 7, after `timer 2`\n");
}
END_TEST

START_TEST(an_empty_line_and_no_line_are_two_ways) {
    write_file("stop.c", "#include <loopgrade.h>\n"
                         "static void stop(void *arg) { process_exit(0); }\n"
                         "void exercise(void) {\n"
                         "    console_log(\"start\");\n"
                         "    fs_stat(__FILE__, say, \"a\");\n"
                         "    fs_stat(__FILE__, say, \"b\");\n"
                         "    fs_stat(__FILE__, say, \"\");\n"
                         "    fs_stat(__FILE__, stop, NULL);\n"
                         "}\n");
    g_autoptr(Result) result = loopgrade("run", "stop.c", "--runs", "0");
    assert_contains(result->out, "in one of 16 ways"); // none, one, two or all: 1 + 3 + 6 + 6
}
END_TEST

START_TEST(json_has_the_released_fields) {
    write_file("race/exercise.c", RACE_C);
    g_autoptr(cJSON) json = run_json("race/", "--runs", "300");
    ck_assert_int_eq(json_int(json, "schema", 0), 1);
    ck_assert_str_eq(json_string(json, "exercise"), "race");
    ck_assert(cJSON_IsFalse(json_field(json, "deterministic")));
    ck_assert(json_is_true(json, "complete"));
    ck_assert_int_eq(json_int(json, "node_version", 0), 24);
    ck_assert_int_eq(json_int(json, "lag_ms", 0), 3);
    ck_assert(cJSON_IsNull(json_field(json, "margin_ms")));
    ck_assert_int_ge(json_int(json, "schedules", 0), 2);
    ck_assert_int_eq(json_int(json, "runs", 0), 300);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(json, "orders")), 2);
    ck_assert_int_eq(cJSON_GetArraySize(json_field(json, "outside_key")), 0);

    int runs = json_int(json, "stalled", -1);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(json, "orders")) {
        ck_assert_str_eq(json_string(order, "ending"), "exit");
        ck_assert_int_eq(json_int(order, "exit_code", -1), 0);
        runs += json_int(order, "seen", -1);
    }
    ck_assert_int_eq(runs, 300);
}
END_TEST

START_TEST(every_order_replays) {
    write_file("a.c", _i == 0 ? FIXED_C : RACE_C);
    g_autoptr(cJSON) json = run_json("a.c", "--runs", "0");
    ck_assert_int_eq(cJSON_GetArraySize(json_field(json, "orders")), _i + 1);
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(json, "orders")) {
        g_autofree char *lines = printed_lines(order);
        g_autoptr(Result) replay =
            loopgrade("run", "a.c", "--replay", json_string(order, "replay"));
        assert_status(replay, 0);
        ck_assert_str_eq(replay->out, lines);
        ck_assert_str_eq(replay->err, "");
    }
}
END_TEST

START_TEST(a_single_file_is_told_of_the_data_that_it_will_not_find) {
    write_file("reads.c", C_PROGRAM("fs_read_file(\"./in.txt\", say, \"done\");\n"));
    write_file("n.txt", "");
    g_autoptr(Result) alone = loopgrade("run", "reads.c", "--runs", "0");
    ck_assert_str_eq(alone->err, "");
    write_file("in.txt", "");
    g_autoptr(Result) beside = loopgrade("run", "reads.c", "--runs", "0");
    assert_status(beside, 0);
    assert_contains(beside->err, "will not find in.txt");
}

START_TEST(a_fragile_key_is_a_warning) {
    write_file("fragile.c", FRAGILE_C);
    g_autoptr(Result) result = loopgrade("run", "fragile.c", "--runs", "0", "--json");
    assert_status(result, 0);
    assert_contains(result->err, "warning: fragile: The key is fragile");

    g_autoptr(cJSON) json = parse_json(result->out);
    g_autofree char *margin = g_strdup_printf("%d", json_int(json, "margin_ms", 0));
    g_autoptr(cJSON) wider = run_json("fragile.c", "--runs", "0", "--lag", margin);
    ck_assert(json_is_true(json, "deterministic") && !json_is_true(wider, "deterministic"));
}
END_TEST

START_TEST(options_override_settings) {
    write_file("a/exercise.c", FIXED_C);
    write_file("a/exercise.json", "{\"lag_ms\": 7, \"node_version\": 20}");
    g_autoptr(cJSON) own = run_json("a", "--runs", "0");
    ck_assert_int_eq(json_int(own, "lag_ms", 0), 7);
    ck_assert_int_eq(json_int(own, "node_version", 0), 20);

    g_autoptr(cJSON) given = run_json("a", "--runs=0", "--lag=010", "--node-version=26");
    ck_assert_int_eq(json_int(given, "lag_ms", 0), 10);
    ck_assert_int_eq(json_int(given, "node_version", 0), 26);

    g_autoptr(Result) single = loopgrade("run", "a/exercise.c", "--runs", "0");
    assert_contains(single->out, "Node 24, a lag of 3 ms");
    assert_contains(single->err, "without exercise.json");
}
END_TEST

static const struct {
    const char *source, *shown;
} ENDINGS[] = {
    {C_PROGRAM(""), "    (nothing)\n"},
    {C_PROGRAM("say(\"bye\"); process_exit(3);"), "    bye\n    (exit status 3)\n"},
    {C_PROGRAM("promise_reject(\"boom\");"), "    (crashes)\n\nCrash: "},
    {STARVED_C, "    start\n    (never ends)\n"},
    {C_PROGRAM("say(\"\\033[2J\");"), "    \\x1b[2J\n"},
};

START_TEST(an_ending_is_a_result) {
    write_file("a.c", ENDINGS[_i].source);
    g_autoptr(Result) result = loopgrade("run", "a.c", "--runs", "1");
    assert_status(result, 0);
    assert_contains(result->out, ENDINGS[_i].shown);
}
END_TEST

static const struct {
    const char *arguments[3], *message;
} REFUSALS[] = {
    {{"absent.c"}, "absent.c: No such file"},
    {{"broken.c"}, "broken.c:3:"},
    {{"bad"}, "bad/exercise.json: unknown field \"pionts\". Did you mean \"points\"?"},
    {{"a.c", "--runs=-1"}, "--runs takes a whole number"},
    {{"a.c", "--lag=1.5"}, "--lag takes a whole number"},
    {{"a.c", "--seed=x"}, "--seed takes a whole number"},
    {{"a.c", "--node-version=21"}, "20, 22, 24 or 26"},
    {{"a.c", "--replay=nonsense"}, "replay"},
    {{"a.c", "--replay=0", "--json"}, "leave out --json"},
};

START_TEST(a_refusal_names_the_cause) {
    write_file("a.c", RACE_C);
    write_file("broken.c", C_PROGRAM("not C;\n"));
    write_file("bad/exercise.c", RACE_C);
    write_file("bad/exercise.json", "{\"pionts\": 2}");
    const char *const *arguments = REFUSALS[_i].arguments;
    g_autoptr(Result) result = loopgrade("run", arguments[0], arguments[1], arguments[2]);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i].message);
    ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(javascript_runs_or_says_why_not) {
    write_file("fixed.js", FIXED_JS);
    g_autoptr(Result) result = loopgrade("run", "fixed.js", "--runs", "1");
#if LOOPGRADE_JAVASCRIPT
    assert_status(result, 0);
    assert_contains(result->out, "    now\n    later\n");
#else
    assert_status(result, 2);
    assert_contains(result->err, "fixed.js");
    assert_contains(result->err, "QuickJS");
#endif
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, one_order_is_shown_plainly);
    tcase_add_test(tests, a_race_shows_where_the_orders_part);
    tcase_add_test(tests, a_large_key_is_shown_as_fixed_and_varying_parts);
    tcase_add_test(tests, a_varying_part_says_what_always_follows_what);
    tcase_add_test(tests, an_empty_line_and_no_line_are_two_ways);
    tcase_add_test(tests, json_has_the_released_fields);
    tcase_add_loop_test(tests, every_order_replays, 0, 2);
    tcase_add_test(tests, a_single_file_is_told_of_the_data_that_it_will_not_find);
    tcase_add_test(tests, a_fragile_key_is_a_warning);
    tcase_add_test(tests, options_override_settings);
    tcase_add_loop_test(tests, an_ending_is_a_result, 0, G_N_ELEMENTS(ENDINGS));
    tcase_add_loop_test(tests, a_refusal_names_the_cause, 0, G_N_ELEMENTS(REFUSALS));
    tcase_add_test(tests, javascript_runs_or_says_why_not);
}
