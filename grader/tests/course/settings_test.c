#include "support/support.h"

#include "course/exercise.h"

static Exercise *open_with(const char *settings) {
    write_file("a/exercise.c", "");
    write_file("a/exercise.json", settings);
    return exercise_open("a");
}

START_TEST(every_field_is_optional) {
    g_autoptr(Exercise) exercise = open_with("{}");
    const Settings *settings = exercise->settings;
    ck_assert_ptr_null(exercise->problem);
    ck_assert(settings->points == 1 && settings->partial_credit == 0.5);
    ck_assert(settings->ask == ASK_ONE && !settings->required && !settings->is_void);
    ck_assert(settings->lag_ms == 3 && settings->node_version == 24);
    ck_assert(!settings->names_node_version);
}
END_TEST

#define EVERY_FIELD                                                                                 \
    "{\"title\":\"Été\",\"question\":\"Q\",\"explanation\":\"E\",\"points\":2.5,\"ask\":\"all\"," \
    "\"required\":[[\"a\",\"b\"],[]],\"partial_credit\":0,\"also_accept\":[[\"c\"]],"               \
    "\"void\":true,\"lag_ms\":0,\"node_version\":20}"

static const char *const SAVED_AS[] = {EVERY_FIELD, "\xef\xbb\xbf" EVERY_FIELD,
                                       "\r\n\t" EVERY_FIELD "\r\n\r\n"};

START_TEST(every_field_is_read_and_written) {
    g_autoptr(Exercise) exercise = open_with(SAVED_AS[_i]);
    ck_assert_ptr_null(exercise->problem);
    g_autoptr(cJSON) json = settings_to_json(exercise->settings);
    g_autofree char *text = cJSON_PrintUnformatted(json);
    ck_assert_str_eq(text, EVERY_FIELD);
}
END_TEST

static const struct {
    const char *text, *message;
} FAULTS[] = {
    {"", ":1: not valid JSON"},
    {"{\n\"points\": 2,\n}", ":3: not valid JSON"},
    {"{} {}", ":1: not valid JSON"},
    {"{\n\"title\": \"\xe9\"}", ":2: the text is not UTF-8"},
    {"[]", "must be an object"},
    {"{\"Points\": 2}", "Did you mean \"points\"?"},
    {"{\"partialCredit\": 0}", "Did you mean \"partial_credit\"?"},
    {"{\"zzz\": 0}", "The fields are: title, "},
    {"{\"points\": 1, \"points\": 2}", "\"points\" is given twice"},
    {"{\"points\": -1}", "\"points\" must be"},
    {"{\"points\": 1e999}", "\"points\" must be"},
    {"{\"title\": 1}", "\"title\" must be"},
    {"{\"ask\": \"any\"}", "\"ask\" must be"},
    {"{\"required\": [[\"a\"]]}", "needs \"ask\": \"all\""},
    {"{\"ask\": \"all\", \"required\": []}", "\"required\" must be"},
    {"{\"also_accept\": [\"a\", \"b\"]}", "\"also_accept\" must be"},
    {"{\"also_accept\": [[1, 2]]}", "\"also_accept\" must be"},
    {"{\"partial_credit\": 50}", "\"partial_credit\" must be"},
    {"{\"void\": \"false\"}", "\"void\" must be"},
    {"{\"lag_ms\": 2.5}", "\"lag_ms\" must be"},
    {"{\"node_version\": 18}", "\"node_version\" must be"},
};

START_TEST(a_fault_names_the_file_and_the_field) {
    g_autoptr(Exercise) exercise = open_with(FAULTS[_i].text);
    ck_assert_ptr_nonnull(exercise->problem);
    assert_contains(exercise->problem->message, "a/exercise.json:");
    assert_contains(exercise->problem->message, FAULTS[_i].message);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_field_is_optional);
    tcase_add_loop_test(tests, every_field_is_read_and_written, 0, G_N_ELEMENTS(SAVED_AS));
    tcase_add_loop_test(tests, a_fault_names_the_file_and_the_field, 0, G_N_ELEMENTS(FAULTS));
}
