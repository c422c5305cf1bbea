/* Programs that have no key, and their close neighbours that do. */
#include "keys.h"

#define SPIN                                                                             \
    "static int turns, done; static void stop(void *arg) { done = 1; }"                  \
    "static void stop_io(int error, const char *text, void *arg) { done = 1; }"          \
    "static void spin(void *arg) { turns++; if (!done) set_immediate(spin, NULL); else " \
    "console_log(\"%d\", arg ? turns > 0 : turns); }"
#define ELAPSED(what) \
    "static long long began; static void late(void *arg) { console_log(\"%lld\", " what "); }"
#define IGNORE \
    "static void done(int error, void *arg) {} static void got(int e, const char *t, void *a) {}"

static const struct {
    const char *helpers, *body, *reason;
} REFUSED[] = {
    {"", "*(volatile int *)0 = 1;", "dies of signal 11"},
    {"static int deep(int n) { return deep(n + 1) + 1; }", "deep(0);", "dies of signal 11"},
    {"", "for (;;) console_log(\"again\");", "10,000 lines"},
    {"#include <stdio.h>", "for (;;) printf(\"no end\");", "4 MiB"},
    {"", "set_interval(say, \"beat\", 5);", "10,000 lines"},
    {"static int n; static void tick(void *arg) { if (++n % 1000 == 0) console_log(\"on\"); "
     "next_tick(tick, NULL); }",
     "tick(NULL);", "still printing"},
    {"#include <stdlib.h>", "while (malloc(1 << 24)) {}", "512 MiB"},
    {"", "console_log(date_now() > 1900000000000 ? \"late\" : \"early\");", "exact time"},
    {"", "long long began = date_now(); block(30); if (date_now() - began > 30) say(\"slow\");",
     "exact time"},
    {SPIN, "fs_read_file(__FILE__, stop_io, NULL); spin(NULL);", "count of turns"},
    {"#include <stdlib.h>", "console_log(\"%p\", malloc(5000));", "address"},
#ifdef __x86_64__
    {"", "console_log(\"%d\", (int)(__builtin_ia32_rdtsc() % 1000000007));", "random source"},
#endif
    {"", "console_log(\"caf\\xe9\");", "not text"},
    {IGNORE, "fs_write_file(\"a\", \"1\", done, NULL); fs_unlink(\"./a\", done, NULL);",
     "matter of luck"},
    {IGNORE, "fs_read_file(__FILE__, got, NULL); fs_unlink_sync(__FILE__);", "matter of luck"},
    {IGNORE, "fs_write_file(\"../a\", \"1\", done, NULL);", "outside the exercise's folder"},
    {IGNORE, "fs_read_file(\"/etc/passwd\", got, NULL);", "outside the exercise's folder"},
};

START_TEST(is_refused_with_the_reason) {
    write_exercise("it", REFUSED[_i].helpers, REFUSED[_i].body);
    assert_refused("it", REFUSED[_i].reason);
}

static const struct {
    const char *helpers, *body, *orders;
} ACCEPTED[] = {
    {ELAPSED("(long long)date_now() - began"), "began = date_now(); set_timeout(late, NULL, 200);",
     "…"},
    {"", "long long began = date_now(); block(30); console_log(\"%lld ms\", date_now() - began);",
     "… ms"},
    {"", "console_log(\"day %lld\", (long long)date_now() / 86400000);", "day …"},
    {SPIN, "set_timeout(stop, NULL, 10); spin(NULL);", "…"},
    {ELAPSED("(long long)(date_now() - began >= 200)"),
     "began = date_now(); set_timeout(late, NULL, 200);", "1"},
    {ELAPSED("((long long)date_now() - began + 50) / 100"),
     "began = date_now(); set_timeout(late, NULL, 200);", "2"},
    {"static void got(int error, const char *text, void *arg) { console_log(\"%d\", error != 0); }",
     "fs_read_file(\"/no/such/file\", got, NULL);", "1"},
    // Each schedule starts from the files as they were.
    {"static void add(void *arg) { fs_append_file_sync(\"log\", arg); "
     "console_log(\"%s\", fs_read_file_sync(\"log\")); }",
     "set_timeout(add, \"t\", 0); set_immediate(add, \"i\");", "i it|t ti"},
    {"static void put(void *arg) { console_log(\"%s\", fs_read_file_sync(\"f\")); "
     "fs_write_file_sync(\"f\", arg); }",
     "fs_write_file_sync(\"f\", \"0\"); set_timeout(put, \"timer\", 0); set_immediate(put, \"i\");",
     "0 i|0 timer"},
    // A short busy loop is work in every run.
    {"static void busy(void *arg) { timeout_unref(set_timeout(say, \"due\", 1)); "
     "for (long long end = date_now() + 6; date_now() < end;) {} }",
     "set_immediate(busy, NULL);", "due"},
    // Appends reach the file in an order of their own.
    {"static int left = 2; static void done(int error, void *arg) { console_log(\"%s\", (char "
     "*)arg); "
     "if (--left == 0) console_log(\"%s\", fs_read_file_sync(\"log\")); }",
     "fs_append_file(\"log\", \"a\", done, \"a\"); fs_append_file(\"log\", \"b\", done, \"b\");",
     "a b ab|a b ba|b a ab|b a ba"},
};

START_TEST(has_its_key) {
    write_exercise("it", ACCEPTED[_i].helpers, ACCEPTED[_i].body);
    g_autoptr(cJSON) key = key_json("it");
    g_autofree char *orders = orders_text(json_field(key, "orders"));
    ck_assert_str_eq(orders, ACCEPTED[_i].orders);
}

START_TEST(a_key_that_is_too_large_is_incomplete) {
    write_exercise(
        "it", "static void got(int e, const char *t, void *n) { console_log(\"%ld\", (long)n); }",
        "for (long n = 0; n < 10; n++) fs_read_file(__FILE__, got, (void *)n);");
    g_autoptr(Result) result = loopgrade("run", "it");
    assert_status(result, 2);
    assert_contains(result->err, "incomplete");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, is_refused_with_the_reason, 0, G_N_ELEMENTS(REFUSED));
    tcase_add_loop_test(tests, has_its_key, 0, G_N_ELEMENTS(ACCEPTED));
    tcase_add_test(tests, a_key_that_is_too_large_is_incomplete);
}
