/* The fixture was exported by the last release that wrote schema 1. */
#include "support/support.h"

#include "explain/walkthrough.h"
#include "key/upgrade.h"

static const char OLD_KEYS[] = FIXTURES "/keys/schema-1.json";

static Key *old_key(const char *name) {
    g_autoptr(cJSON) json = read_json(OLD_KEYS);
    const cJSON *exercise = json_field(json, "exercises")->child;
    while (!g_str_equal(json_string(exercise, "exercise"), name)) {
        exercise = exercise->next;
    }
    key_upgrade(json_field(exercise, "key"));
    Key *key = key_from_json(json_field(exercise, "key"));
    ck_assert_ptr_nonnull(key);
    return key;
}

START_TEST(a_race_and_a_module_are_still_explained) {
    write_file("solutions/sample-b/race.txt", "immediate\ntimeout\n");
    write_file("solutions/sample-b/module.txt", "tick\njob\n");
    g_autoptr(Result) result = loopgrade("grade", "--keys", OLD_KEYS);
    assert_status(result, 0);
    g_autofree char *report = read_file("reports/report.json");
    assert_contains(report, "The clock had just reached the 1 ms setTimeout on line 1 when");
    assert_contains(report, "the top level of an ES module itself runs as a promise job");
    assert_contains(report, "An ES module orders its callbacks as a CommonJS script does.");
}
END_TEST

START_TEST(the_advice_on_a_margin_keeps_its_calls) {
    g_autoptr(Key) key = old_key("close");
    g_autoptr(Explanation) why = explanation_new();
    explain_margin(key, why);
    g_autofree char *advice = explanation_text(why);
    g_autofree char *old = read_file(OLD_KEYS);
    assert_contains(advice, "Spread the 10 ms setTimeout on line 1 and the 5 ms");
    assert_contains(old, advice);
}
END_TEST

START_TEST(a_gap_shows_no_phantom) {
    g_autoptr(Key) key = old_key("chain");
    g_autoptr(Walkthrough) walkthrough =
        walkthrough_new(key, key->orders->pdata[0], G_MAXINT, NO_FOCUS);
    int folded = 0;
    for (guint i = 0; i + 1 < walkthrough->frames->len; i++) {
        const Frame *frame = walkthrough_frame(walkthrough, i);
        ck_assert_int_eq(frame->waiting[QUEUE_IMMEDIATES].count, 1);
        ck_assert_int_eq(frame->cleared.count, 0);
        folded += frame->folded_steps;
    }
    ck_assert_int_gt(folded, 100);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_race_and_a_module_are_still_explained);
    tcase_add_test(tests, the_advice_on_a_margin_keeps_its_calls);
    tcase_add_test(tests, a_gap_shows_no_phantom);
}
