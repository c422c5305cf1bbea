/* `never` is proved by a state that repeats. */
#include "keys.h"

static const char *ending_of(const cJSON *key) {
    const cJSON *orders = json_field(key, "orders");
    ck_assert(cJSON_IsTrue(json_field(key, "complete")));
    ck_assert_int_eq(cJSON_GetArraySize(orders), 1);
    return cJSON_GetStringValue(json_field(orders->child, "ending"));
}

static const char *const AGAIN[] = {"next_tick(step, arg);", "queue_microtask(step, arg);",
                                    "set_immediate(step, arg);", "set_timeout(step, arg, 5);"};

static void write_chain(const char *condition, const char *again) {
    g_autofree char *helpers = g_strdup_printf(
        "static long n; static void step(void *arg) { if (%s) %s }", condition, again);
    write_exercise("it", helpers, "console_log(\"start\"); step(NULL);");
}

START_TEST(a_state_that_repeats_never_ends) {
    write_chain("(n = (n + 1) % 7) < 7", AGAIN[_i]);
    g_autoptr(cJSON) key = key_json("it");
    ck_assert_str_eq(ending_of(key), "never");
    const char *replay =
        cJSON_GetStringValue(json_field(json_field(key, "orders")->child, "replay"));
    g_autoptr(Result) again = loopgrade("run", "it", "--replay", replay);
    assert_status(again, 0);
    assert_contains(again->out, "start");
}

START_TEST(a_long_silence_may_end) {
    write_chain("++n < 1000", AGAIN[_i]);
    g_autoptr(cJSON) key = key_json("it");
    ck_assert_str_eq(ending_of(key), "exit");
}

START_TEST(a_run_that_is_still_changing_needs_its_authors_word) {
    write_chain("++n > 0", AGAIN[0]);
    assert_refused("it", "\"never_ends\": true");
    write_file("it/exercise.json", "{\"never_ends\": true}");
    g_autoptr(cJSON) key = key_json("it");
    ck_assert_str_eq(ending_of(key), "never");
}

static const struct {
    const char *source, *ending;
} SCRIPTS[] = {
    {"setInterval(() => require('fs').unlink('absent', () => {}), 1000);", "never"},
    {"process.on('uncaughtException', () => {}); setInterval(() => { throw Error(); }, 9);",
     "never"},
    {"(async () => { for (;;) await null; })();", "never"},
    {"setInterval(() => { const ring = {}; ring.ring = ring; }, 1000);", "never"},
    // Nothing but the clock changes in these.
    {"const t = setInterval(() => {}, 1000); setTimeout(clearInterval, 500500, t);", "exit"},
    {"const end = Date.now() + 500500, t = setInterval(() => Date.now() > end && t.close(), 1000);",
     "exit"},
};

START_TEST(javascript_is_judged_by_its_state_and_the_clock) {
    write_file("it.js", SCRIPTS[_i].source);
    g_autoptr(cJSON) key = key_json("it.js");
    ck_assert_str_eq(ending_of(key), SCRIPTS[_i].ending);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_state_that_repeats_never_ends, 0, G_N_ELEMENTS(AGAIN));
    tcase_add_loop_test(tests, a_long_silence_may_end, 0, G_N_ELEMENTS(AGAIN));
    tcase_add_test(tests, a_run_that_is_still_changing_needs_its_authors_word);
    if (LOOPGRADE_JAVASCRIPT) {
        tcase_add_loop_test(tests, javascript_is_judged_by_its_state_and_the_clock, 0,
                            G_N_ELEMENTS(SCRIPTS));
    }
}
