/* Merging runs loses no order. LOOPGRADE_SEED gives other random programs. */
#include "explore/outlook.h"
#include "explore/search.h"
#include "explore/untimed.h"
#include "machine/branches.h"
#include "naive.h"
#include "runner/loading.h"
#include "script.h"
#include "support/support.h"

/* A search that merges nothing, but holds each hash by history to the outlook that it stands for.
 * So a field that such a hash forgets fails here as soon as it differs. */

enum { MOST_RUNS = 60 };

typedef struct {
    uint64_t history, outlook;
} Pair;

static struct {
    Steering steering;
    Runtime *runtime;
    Conditions conditions;
    Branches branches;
    GHashTable *pairs;
    bool has_base;
    int runs, met_again, differed;
} audit;

static int pick(Runtime *runtime, Choice choice) {
    if (!audit.has_base) {
        audit.has_base = true;
        outlook_begin(runtime);
    }
    return branches_fork(&audit.branches, choice.count);
}

static void visit(Runtime *runtime, Place place, bool at_choice G_GNUC_UNUSED) {
    if (!audit.has_base) {
        return;
    }
    Viewpoint from = {place, true};
    Pair pair = {outlook_by_history(runtime, from), outlook_of(runtime, from).hash};
    const Pair *first = g_hash_table_lookup(audit.pairs, &pair);
    if (first) {
        audit.met_again++;
        audit.differed += first->outlook != pair.outlook;
    } else {
        g_hash_table_add(audit.pairs, g_memdup2(&pair, sizeof pair));
    }
}

static void run_once(void *unused G_GNUC_UNUSED) {
    runtime_run(audit.runtime, &audit.steering.world, audit.conditions);
    audit.branches.stopped = ++audit.runs == MOST_RUNS;
}

static bool histories_fix_outlooks(Runtime *runtime, Conditions conditions) {
    g_autoptr(GHashTable) pairs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    audit.steering = (Steering){steered_world(), pick, visit};
    audit.runtime = runtime;
    audit.conditions = conditions;
    audit.pairs = pairs;
    audit.has_base = false;
    audit.runs = 0;
    branches_explore(&audit.branches, run_once, NULL);
    if (audit.has_base) {
        fingerprint_end();
    }
    return audit.differed == 0;
}

START_TEST(a_hash_by_history_forgets_nothing) {
    for (int index = 0; index < 1000; index++) {
        g_autoptr(GRand) random = seeded_random(index);
        script_randomise(random, g_rand_int_range(random, 2, 8));
        Conditions conditions = {.node_version = 24, .lag_ms = g_rand_int_range(random, 0, 4)};
        ck_assert_msg(histories_fix_outlooks(script_runtime(), conditions),
                      "program %d, lag %d: two runs with one hash differ\n%s", index,
                      conditions.lag_ms, script_text());
    }
    ck_assert_int_gt(audit.met_again, 1000);
}

START_TEST(no_lag_leads_outside_the_untimed_orders) {
    int bounded = 0;
    for (int index = 0; index < 500; index++) {
        g_autoptr(GRand) random = seeded_random(index);
        script_randomise(random, g_rand_int_range(random, 2, 6));
        Conditions conditions = {.node_version = 24, .lag_ms = g_rand_int_range(random, 0, 9)};
        int schedules = 0;
        g_autoptr(GPtrArray) bound = untimed_orders(script_runtime(), conditions, &schedules);
        if (bound) {
            Found found =
                search_orders(script_runtime(), (SearchOptions){conditions, MAX_SCHEDULES, bound});
            g_ptr_array_unref(found.orders);
            ck_assert_msg(found.end == SEARCH_COMPLETE, "program %d:\n%s", index, script_text());
            bounded++;
        }
    }
    ck_assert_int_gt(bounded, 200);
}

/* Silent callbacks that leave their marks in one place, which is printed only at the end. Some of
 * these marks commute, and some only look as if they did. */

static const char *const MARKS[] = {
    "count += N",
    "count = count * 2 + N",
    "list[N] = count",
    "list[N] = 'x' + N",
    "list.push(N)",
    "list.length = N",
    "delete list[N - 1]",
    "list.pop()",
    "byId[N] = { n: N }",
    "byId['k' + N] = N",
    "byId[N % 2] = N",
    "Object.defineProperty(byId, N, { enumerable: count > 0, writable: true })",
    "map.set(N % 2, N)",
    "map.set({ n: N }, 0)",
    "map.delete(0)",
    "weak.set(key, N)",
    "text += N",
    "box.put(N)",
    "steps.next(N)",
    "settle(N)",
    "later = () => N",
    "fs.appendFileSync('log', 'N')",
};

static const char *const WAITS[] = {
    "fs.stat('.', () => { MARK; });",
    "fs.stat('.', () => { MARK; });",
    "fs.promises.access('.').then(() => { MARK; });",
    "(async () => { await fs.promises.stat('.'); MARK; })();",
    "setTimeout(() => { MARK; }, 1);",
    "setImmediate(() => { MARK; });",
};

static const char PROLOGUE[] =
    "const fs = require('fs'); fs.writeFileSync('log', '');\n"
    "let count = 0, text = '', later = () => 0, settle, first, sum;\n"
    "const list = [], byId = {}, map = new Map(), weak = new WeakMap(), key = {};\n"
    "const box = new (class { #n = 0; put(n) { this.#n = n; } get() { return this.#n; } })();\n"
    "const steps = (function* () { for (let s = 0; ; ) sum = s = 3 * s + (yield); })();\n"
    "steps.next(); new Promise(resolve => (settle = resolve)).then(n => (first = n));\n"
    "process.on('exit', () => console.log(JSON.stringify([count, text, later(), first, sum, list,\n"
    "  Object.entries(byId), [...map], weak.get(key), box.get(), fs.readFileSync('log', "
    "'utf8')])));\n";

#define ANY_OF(random, table) (table)[g_rand_int_range(random, 0, G_N_ELEMENTS(table))]

/* The caller frees it. Each program keeps to two marks, so that they meet. */
static char *random_source(GRand *random) {
    const char *marks[] = {ANY_OF(random, MARKS), ANY_OF(random, MARKS)};
    GString *source = g_string_new(PROLOGUE);
    for (char number[] = "1"; number[0] <= '4'; number[0]++) {
        g_autoptr(GString) mark = g_string_new(ANY_OF(random, marks));
        g_string_replace(mark, "N", number, 0);
        g_string_append_printf(source, "%s\n",
                               number[0] < '4' ? WAITS[g_rand_int_range(random, 0, 4)]
                                               : ANY_OF(random, WAITS));
        g_string_replace(source, "MARK", mark->str, 0);
    }
    return g_string_free(source, FALSE);
}

static Runtime *load_source(const char *source) {
    write_file("it/exercise.js", source);
    g_autoptr(Exercise) exercise = exercise_open("it");
    g_autofree char *scratch = g_get_current_dir();
    GError *error = NULL;
    Runtime *runtime = load_exercise(exercise, exercise->js_file, scratch, &error);
    ck_assert_msg(runtime, "%s", error ? error->message : "");
    return runtime;
}

START_TEST(a_javascript_key_is_what_a_naive_search_finds) {
    g_autoptr(GRand) random = seeded_random(_i);
    g_autofree char *source = random_source(random);
    Runtime *runtime = load_source(source);
    Conditions conditions = {.node_version = 24, .lag_ms = 1};
    Found found = search_orders(runtime, (SearchOptions){conditions, MAX_SCHEDULES, NULL});
    g_autoptr(GPtrArray) key = found.orders;
    ck_assert_msg(found.end == SEARCH_COMPLETE, "no key for\n%s", source);
    g_autoptr(GPtrArray) naive = naive_orders(runtime, conditions, MAX_SCHEDULES);
    ck_assert_msg(orders_equal(key, naive), "%u orders, not %u, for\n%s", key->len, naive->len,
                  source);
}

/* Four calls have 24 orders, and seven have 5,040. */
static const char *const COMMUTING[] = {
    "let left = 7; for (let i = 0; i < 7; i++) fs.stat('.', () => --left || console.log(0));",
    "Promise.all([1, 2, 3, 4, 5, 6, 7].map(() => fs.promises.readFile(__filename))).then(all => "
    "console.log(all.length));",
    "const byId = {}; for (let i = 0; i < 7; i++) fs.stat('.', () => (byId[i] = { i }));",
    "const open = new Set(); for (let i = 0; i < 7; i++) open.add(i), fs.stat('.', () => "
    "open.delete(i));",
    "for (let i = 0; i < 7; i++) (async () => { await fs.promises.stat('.'); await null; })();",
};

START_TEST(calls_that_commute_are_searched_by_subset) {
    g_autofree char *source = g_strconcat("const fs = require('fs');", COMMUTING[_i], NULL);
    SearchOptions options = {{.node_version = 24, .lag_ms = 3}, MAX_SCHEDULES, NULL};
    Found found = search_orders(load_source(source), options);
    g_autoptr(GPtrArray) key = found.orders;
    ck_assert_int_eq(found.end, SEARCH_COMPLETE);
    ck_assert_uint_eq(key->len, 1);
    ck_assert_int_lt(found.schedules, 500);
}

static const struct {
    const char *source;
    guint orders; // 0 if there is no bound
} POLLING[] = {
    {"setInterval(() => {}, 1).unref(); setTimeout(() => console.log(0), 200);", 1},
    {"let done; setTimeout(() => (done = 1), 99); (function poll() { done || setImmediate(poll); "
     "})();",
     1},
    {"let done; fs.stat('.', () => (done = 1)); (function poll() { done || setTimeout(poll); })();",
     1},
    {"let n = 0; setTimeout(() => (n = 1), 50); setTimeout(() => console.log(n), 99);", 2},
    {"setInterval(() => {}, 1); setTimeout(() => {}, 200);", 0},
    // It ends only if the first timer is on time.
    {"let late; const t = setInterval(() => {}, 1); setTimeout(() => late || t.close(), 5); "
     "setTimeout(() => (late = 1), 6);",
     0},
    {"setTimeout(() => console.log(Date.now() > 0), 5);", 0},
};

START_TEST(polling_is_bounded_unless_it_may_go_on_for_ever) {
    g_autofree char *source = g_strconcat("const fs = require('fs');", POLLING[_i].source, NULL);
    int schedules = 0;
    g_autoptr(GPtrArray) bound =
        untimed_orders(load_source(source), (Conditions){.node_version = 24}, &schedules);
    ck_assert_uint_eq(bound ? bound->len : 0, POLLING[_i].orders);
    ck_assert_int_lt(schedules, 500);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_lag_leads_outside_the_untimed_orders);
    tcase_add_test(tests, a_hash_by_history_forgets_nothing);
    if (LOOPGRADE_JAVASCRIPT) {
        tcase_add_loop_test(tests, polling_is_bounded_unless_it_may_go_on_for_ever, 0,
                            G_N_ELEMENTS(POLLING));
        tcase_add_loop_test(tests, a_javascript_key_is_what_a_naive_search_finds, 0, 24);
        tcase_add_loop_test(tests, calls_that_commute_are_searched_by_subset, 0,
                            G_N_ELEMENTS(COMMUTING));
    }
}
