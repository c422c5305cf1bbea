#include "support/support.h"

#include "key/flat.h"
#include "runner/runner.h"

static const char AWKWARD[] =
    "{\"hash\": \"h\", \"source_name\": \"a.js\", \"source\": \"\", \"orders\": ["
    "{\"lines\": [], \"ending\": \"never\", \"replay\": \"\"},"
    "{\"lines\": [\"\", \"=\", \"输出\", \"\"], \"ending\": \"exit\", \"exit_code\": 255},"
    "{\"lines\": [\"a\"], \"ending\": \"crash\", \"exit_code\": 1, \"crash\": \"a.js:1:\\nno\"}]}";

static Key *awkward_key(void) {
    g_autoptr(cJSON) json = parse_json(AWKWARD);
    return key_from_json(json);
}

static Key *teaching_key(void) {
    g_autoptr(Exercise) exercise = exercise_open(PROJECT_ROOT "/exercises/20-timeout-or-immediate");
    Key *key = make_key(exercise, (KeyOptions){.teaching = true, .no_cache = true}, NULL);
    ck_assert(key && key->what_ifs->len > 0 && ((Order *)key->orders->pdata[0])->trace);
    return key;
}

START_TEST(a_key_comes_back_whole) {
    g_autoptr(Key) key = _i == 0 ? awkward_key() : teaching_key();
    g_autoptr(GString) bytes = key_flatten(key);
    g_autoptr(Key) copy = key_unflatten(bytes->str, bytes->len);
    ck_assert_ptr_nonnull(copy);
    g_autoptr(cJSON) before = key_to_json(key);
    g_autoptr(cJSON) after = key_to_json(copy);
    ck_assert(cJSON_Compare(before, after, true));
}

START_TEST(a_cut_gives_no_order_that_the_key_lacks) {
    g_autoptr(Key) key = awkward_key();
    g_autoptr(GString) bytes = key_flatten(key);
    for (size_t size = 0; size < bytes->len; size++) {
        g_autofree char *start = memcpy(g_malloc0(size + 1), bytes->str, size);
        g_autoptr(Key) part = key_unflatten(start, size);
        ck_assert_msg(!part || !orders_first_outside(part->orders, key->orders), "at %zu", size);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_key_comes_back_whole, 0, 2);
    tcase_add_test(tests, a_cut_gives_no_order_that_the_key_lacks);
}
