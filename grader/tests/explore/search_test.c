/* Properties of the search, on random programs. LOOPGRADE_PROGRAMS sets how many. */
#include "explore/live.h"
#include "explore/replay.h"
#include "explore/search.h"
#include "naive.h"
#include "script.h"
#include "support/support.h"

#include <stdio.h>

static int programs(int usual) {
    const char *wanted = g_getenv("LOOPGRADE_PROGRAMS");
    return wanted ? atoi(wanted) : usual;
}

static Conditions random_program(int index, int most_calls) {
    g_autoptr(GRand) random = seeded_random(index);
    script_randomise(random, g_rand_int_range(random, 2, most_calls + 1));
    return (Conditions){.node_version = g_rand_boolean(random) ? 24 : 26,
                        .lag_ms = g_rand_int_range(random, 0, 4)};
}

static GPtrArray *key_of(Conditions conditions) {
    Found found = search_orders(script_runtime(), (SearchOptions){conditions, MAX_SCHEDULES, NULL});
    ck_assert_msg(found.end == SEARCH_COMPLETE, "no key for\n%s", script_text());
    return found.orders;
}

static void assert_within(const GPtrArray *orders, const GPtrArray *others, const char *fault,
                          int index) {
    const Order *outside = orders_first_outside(orders, others);
    if (outside) {
        ck_abort_msg("program %d: %s [%s]\n%s", index, fault, g_strjoinv(", ", outside->lines),
                     script_text());
    }
}

START_TEST(the_key_is_what_a_naive_search_finds) {
    int compared = 0;
    int racing = 0;
    for (int index = 0; index < programs(1500); index++) {
        Conditions conditions = random_program(index, 6);
        g_autoptr(GPtrArray) naive = naive_orders(script_runtime(), conditions, 3000);
        if (naive) {
            g_autoptr(GPtrArray) key = key_of(conditions);
            assert_within(naive, key, "the key lacks", index);
            assert_within(key, naive, "the key wrongly holds", index);
            compared++;
            racing += key->len > 1;
        }
    }
    printf("%d programs compared, %d with a race\n", compared, racing);
    ck_assert_int_gt(compared, programs(1500) * 2 / 3);
    ck_assert_int_gt(racing, compared / 5);
}

START_TEST(every_order_replays_with_a_sound_trace) {
    for (int index = 0; index < programs(300); index++) {
        Conditions conditions = random_program(index, 7);
        g_autoptr(GPtrArray) key = key_of(conditions);
        for (guint i = 0; i < key->len; i++) {
            const Order *order = key->pdata[i];
            Replayed again = replay_run(script_runtime(), order->replay, conditions, true);
            g_autoptr(Order) replayed = again.order;
            g_autoptr(cJSON) json = order_to_json(replayed);
            g_autoptr(Order) read_back = order_from_json(json);
            ck_assert_msg(again.fits && read_back && order_compare(read_back, order) == 0,
                          "program %d: %s does not replay\n%s", index, order->replay,
                          script_text());
            ck_assert_int_eq(replayed->trace->print_lines->len, g_strv_length(order->lines));
        }
    }
}

START_TEST(the_key_never_shrinks_as_the_lag_grows) {
    int grew = 0;
    for (int index = 0; index < programs(300); index++) {
        Conditions conditions = random_program(index, 6);
        g_autoptr(GPtrArray) narrow = key_of(conditions);
        conditions.lag_ms += 1 + index % 9;
        g_autoptr(GPtrArray) wide = key_of(conditions);
        assert_within(narrow, wide, "a wider lag loses", index);
        grew += wide->len > narrow->len;
    }
    ck_assert_int_gt(grew, 0);
}

START_TEST(every_live_order_is_in_the_key) {
    Live *live = live_new(1);
    int kept = 0;
    for (int index = 0; index < programs(300); index++) {
        Conditions conditions = random_program(index, 7);
        g_autoptr(GPtrArray) key = key_of(conditions);
        g_autoptr(GPtrArray) seen = orders_new();
        for (int run = 0; run < 20; run++) {
            if (live_run(live, script_runtime(), conditions) == RUN_ENDED) {
                g_ptr_array_add(seen, run_order(script_runtime()));
            }
        }
        assert_within(seen, key, "a live run printed", index);
        kept += (int)seen->len;
    }
    live_free(live);
    ck_assert_int_gt(kept, programs(300));
}

START_TEST(a_search_that_runs_out_says_so_and_has_an_order) {
    int stopped = 0;
    for (int index = 0; index < programs(100); index++) {
        SearchOptions options = {random_program(index, 6), MAX_SCHEDULES, NULL};
        Found whole = search_orders(script_runtime(), options);
        options.max_schedules = whole.schedules;
        Found enough = search_orders(script_runtime(), options);
        options.max_schedules = MAX(1, whole.schedules - 1);
        Found short_of_one = search_orders(script_runtime(), options);

        ck_assert_int_eq(enough.end, SEARCH_COMPLETE);
        ck_assert_int_eq(short_of_one.end,
                         whole.schedules > 1 ? SEARCH_INCOMPLETE : SEARCH_COMPLETE);
        ck_assert_int_gt(short_of_one.orders->len, 0);
        stopped += short_of_one.end == SEARCH_INCOMPLETE;
        g_ptr_array_unref(whole.orders);
        g_ptr_array_unref(enough.orders);
        g_ptr_array_unref(short_of_one.orders);
    }
    ck_assert_int_gt(stopped, 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_key_is_what_a_naive_search_finds);
    tcase_add_test(tests, every_order_replays_with_a_sound_trace);
    tcase_add_test(tests, the_key_never_shrinks_as_the_lag_grows);
    tcase_add_test(tests, every_live_order_is_in_the_key);
    tcase_add_test(tests, a_search_that_runs_out_says_so_and_has_an_order);
}
