#include "generate/motifs.h"
#include "runner/runner.h"
#include "variants.h"

static void start_course(void) {
    ck_assert_int_eq(g_mkdir_with_parents("exercises", 0777), 0);
}

static void assert_made(const char *id, int lines, bool races) {
    g_autoptr(Result) check = loopgrade("check", "--strict", "--runs", "0", "--node-runs", "0");
    assert_status(check, 0);
    g_autofree char *caught = misconceptions_of("exercises/it");
    assert_contains(caught, id);
    g_autoptr(cJSON) orders = orders_of("exercises/it");
    ck_assert(races == (cJSON_GetArraySize(orders) > 1));
    ck_assert_int_eq(cJSON_GetArraySize(json_field(orders->child, "lines")), lines);
    g_autoptr(cJSON) settings = read_json("exercises/it/exercise.json");
    ck_assert_ptr_null(json_field(settings, "node_version")); // so `check` has compared them all
}

START_TEST(each_misconception_on_offer_is_caught) {
    const char *id = misconception_id((size_t)_i);
    const Motif *motif = motif_named(id);
    ck_assert_msg(motif, "%s has no motif", id);
    start_course();
    g_autoptr(Result) result = loopgrade("new", "exercise", "it", "--catches", id, "--lines", "5",
                                         motif->needs_race ? "--races" : NULL);
    g_autoptr(Result) help = loopgrade("new", "--help");
    if (motif->beyond) {
        assert_status(result, 2);
        assert_contains(result->err, motif->beyond);
        assert_lacks(help->out, id);
    } else {
        assert_status(result, 0);
        assert_made(id, 5, motif->needs_race);
        assert_contains(help->out, id);
    }
}

START_TEST(it_writes_c_too) {
    start_course();
    g_autoptr(Result) result =
        loopgrade("new", "exercise", "it", "--catches", "emit-async, Tick-Preempts-Jobs",
                  "--language", LOOPGRADE_JAVASCRIPT ? "both" : "c");
    assert_status(result, 0);
    assert_contains(result->out, "exercises/it/exercise.c");
    g_autoptr(cJSON) settings = read_json("exercises/it/exercise.json");
    const cJSON *explanation = json_field(settings, "explanation");
    assert_contains(json_string(explanation, "en"), "\nA common mistake: “A tick");
    assert_contains(json_string(explanation, "vi"), "\nMột hiểu lầm thường gặp");
    assert_lacks(json_string(explanation, "vi"), " the ");
    assert_made("emit-async", 6, false);
    assert_made("tick-preempts-jobs", 6, false);
}

START_TEST(a_count_gives_variants) {
    start_course();
    g_autoptr(Result) result = loopgrade("new", "exercise", "it", "--catches",
                                         "promise-before-tick", "--races", "--count", "4");
    assert_status(result, 0);
    assert_fair_variants("exercises/it", 4);
    g_autoptr(Result) check = loopgrade("check", "--strict", "--runs", "0", "--node-runs", "0");
    assert_status(check, 0);
}

START_TEST(the_seed_decides_the_program) {
    static const char *const MADE[][2] = {{"a", "7"}, {"b", "7"}, {"c", "8"}};
    start_course();
    for (size_t i = 0; i < G_N_ELEMENTS(MADE); i++) {
        g_autoptr(Result) result = loopgrade("new", "exercise", MADE[i][0], "--catches",
                                             "source-order", "--seed", MADE[i][1]);
        assert_status(result, 0);
    }
    g_autofree char *first = read_file("exercises/a/exercise.js");
    g_autofree char *same = read_file("exercises/b/exercise.js");
    g_autofree char *other = read_file("exercises/c/exercise.js");
    ck_assert_str_eq(first, same);
    ck_assert_str_ne(first, other);
}

static const struct {
    const char *arguments[4], *message;
} REFUSALS[] = {
    {{"--catches", "promise-before-tik"}, "Did you mean promise-before-tick?"},
    {{"--catches", "zzz"}, "source-order"},
    {{"--catches", ","}, "needs a misconception"},
    {{"--catches", "timeout-always-first"}, "Add --races"},
    {{"--catches", "executor-async", "--language", "c"}, "a C program cannot"},
    {{"--catches", "source-order", "--lines", "1"}, "--lines"},
    {{"--catches", "tick-preempts-jobs,timeout-first-in-io,emit-async", "--lines", "2"},
     "Allow more --lines"},
    {{"--count", "3"}, "need --catches"},
};

START_TEST(a_refusal_writes_nothing) {
    start_course();
    const char *const *arguments = REFUSALS[_i].arguments;
    g_autoptr(Result) result =
        loopgrade("new", "exercise", "it", arguments[0], arguments[1], arguments[2], arguments[3]);
    assert_status(result, 2);
    assert_contains(result->err, REFUSALS[_i].message);
    ck_assert(!g_file_test("exercises/it", G_FILE_TEST_EXISTS));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_writes_c_too);
    if (LOOPGRADE_JAVASCRIPT) {
        int misconceptions = 0;
        while (misconception_id((size_t)misconceptions)) {
            misconceptions++;
        }
        tcase_add_loop_test(tests, each_misconception_on_offer_is_caught, 0, misconceptions);
        tcase_add_test(tests, a_count_gives_variants);
        tcase_add_test(tests, the_seed_decides_the_program);
        tcase_add_loop_test(tests, a_refusal_writes_nothing, 0, G_N_ELEMENTS(REFUSALS));
    }
}
