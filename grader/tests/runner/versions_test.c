/* An exercise for several versions of Node. On Node 26 alone, a read can beat an immediate. */
#include "key/versions.h"
#include "keys.h"

static void write_race(const char *settings) {
    write_exercise("exercises/it", "",
                   "fs_read_file(__FILE__, say, \"read\"); set_immediate(say, \"immediate\");");
    write_file("exercises/it/exercise.json", settings);
}

START_TEST(the_key_has_the_orders_of_each_version_and_says_whose) {
    write_race("{\"node_version\": [26, 22]}");
    for (int cached = 0; cached < 2; cached++) {
        g_autoptr(cJSON) key = key_json("exercises/it");
        const cJSON *orders = json_field(key, "orders");
        g_autofree char *text = orders_text(orders);
        ck_assert_str_eq(text, "immediate read|read immediate");
        ck_assert_ptr_null(json_field(orders->child, "only_on"));
        ck_assert_uint_eq(node_versions_from_json(json_field(orders->child->next, "only_on")),
                          node_versions_of(26));
    }
    g_autoptr(Result) walk = loopgrade("explain", "exercises/it", "--order", "2");
    assert_status(walk, 0);
    assert_contains(walk->out, "Node 26");
    g_autoptr(cJSON) alone = key_json("exercises/it", "--node-version", "20,24");
    ck_assert_int_eq(cJSON_GetArraySize(json_field(alone, "orders")), 1);
}

static const struct {
    const char *answer;
    bool is_correct;
} ANSWERS[] = {
    {"immediate\nread\n", true},
    {"immediate\nread\nor\nread\nimmediate\n", true},
    {"read\nimmediate\n", false},
};

START_TEST(only_the_shared_orders_are_required) {
    write_race("{\"node_version\": [24, 26], \"ask\": \"all\"}");
    write_file("solutions/sample/it.txt", ANSWERS[_i].answer);
    g_autoptr(Result) result = loopgrade("grade");
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("reports/report.json");
    const cJSON *answer = json_field(json_field(report, "students")->child, "answers")->child;
    ck_assert_int_eq(g_str_equal(json_string(answer, "verdict"), "correct"),
                     ANSWERS[_i].is_correct);
}

static const char *const BAD_LISTS[] = {"[]", "[24, 25]", "[\"24\"]", "[24.5]"};

START_TEST(a_bad_list_is_refused) {
    g_autofree char *settings = g_strdup_printf("{\"node_version\": %s}", BAD_LISTS[_i]);
    write_race(settings);
    g_autoptr(Result) result = loopgrade("run", "exercises/it");
    assert_status(result, 2);
    assert_contains(result->err, "\"node_version\" must be");
}

START_TEST(messages_and_the_completion_name_the_rows_of_the_table) {
    g_auto(GStrv) names = g_regex_split_simple(", | or ", NODE_VERSION_NAMES, 0, 0);
    size_t count = 0;
    for (; names[count]; count++) {
        ck_assert_int_eq(node_version_at(count)->number, strtol(names[count], NULL, 10));
    }
    ck_assert_ptr_null(node_version_at(count));
    g_autofree char *words = g_strjoinv(" ", names);
    g_autofree char *completion = read_file(PROJECT_ROOT "/grader/packaging/completion.bash");
    assert_contains(completion, words);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_key_has_the_orders_of_each_version_and_says_whose);
    tcase_add_loop_test(tests, only_the_shared_orders_are_required, 0, G_N_ELEMENTS(ANSWERS));
    tcase_add_loop_test(tests, a_bad_list_is_refused, 0, G_N_ELEMENTS(BAD_LISTS));
    tcase_add_test(tests, messages_and_the_completion_name_the_rows_of_the_table);
}
