/* What an author's mistakes in a C exercise come to. A sample's text begins on line 2. */
#include "native/runs.h"

#define BODY(statements) "void exercise(void) { " statements " }"
#define WITH(header, statements) "#include <" header ">\n" BODY(statements)
#define NET(statements) WITH("loopgrade_net.h", statements)
#define WORKER(statements) WITH("loopgrade_worker.h", statements)

static const struct {
    const char *source, *place, *cure;
} REFUSED[] = {
    {BODY("say(\"a\")"), "sample.c:2:", "does not compile"},
    {BODY("set_timeout(say, 0);"), "sample.c:2:", "set_timeout"},
    {"#include \"absent.h\"", "sample.c:2:", "absent.h"},
    {BODY("setTimeout(say, 0);"), "sample.c:2: `setTimeout`", "set_timeout"},
    {"int main(void) { return 0; }", "sample.c", "not in main"},
    {"int unrelated;", "sample.c", "void exercise(void)"},
    {"__attribute__((constructor)) void early(void) {}\n" BODY(""), "sample.c", "constructor"},

    {WITH("stdlib.h", "console_log(\"%d\", rand());"), "sample.c:3: `rand`", "fixed values"},
    {WITH("stdlib.h", "drand48();"), "sample.c:3: `drand48`", "randomness"},
    {WITH("time.h", "time(NULL);"), "sample.c:3: `time`", "date_now"},
    {WITH("time.h", "struct timespec t; clock_gettime(0, &t);"), "`clock_gettime`", "date_now"},
    {BODY("say(__TIME__);"), "sample.c:2:", "poisoned"},
    {WITH("unistd.h", "usleep(5);"), "sample.c:3: `usleep`", "block(ms)"},
    {WITH("unistd.h", "console_log(\"%d\", getpid());"), "`getpid`", "fixed value"},
    {WITH("unistd.h", "fork();"), "sample.c:3: `fork`", "event loop"},
    {WITH("unistd.h", "write(1, \"a\", 1);"), "sample.c:3: `write`", "printf"},
    {BODY("fopen(\"a\", \"w\");"), "sample.c:2: `fopen`", "fs_read_file"},
    {BODY("int n; scanf(\"%d\", &n);"), "sample.c:2: `scanf`", "input"},
    {WITH("stdlib.h", "atexit(exercise);"), "sample.c:3: `atexit`", "process_on"},
    {WITH("locale.h", "setlocale(LC_ALL, \"\");"), "sample.c:3: `setlocale`", "may use"},

    {BODY("set_timeout(NULL, NULL, 0);"), "sample.c:2:", "the callback must not be NULL"},
    {BODY("next_tick(say, NULL);"), "sample.c:2:", "the text for say must not be NULL"},
    {BODY("fs_write_file(\"a\", NULL, say, \"a\");"), "sample.c:2:", "the text must not be NULL"},
    {BODY("clear_timeout(set_immediate(say, \"a\"));"), "sample.c:2:", "needs a Timeout"},
    {BODY("promise_then(NULL, say, \"a\");"), "sample.c:2:", "needs a Promise"},
    {NET("socket_write(net_connect(4000), \"a\");"), "sample.c:3:", "still connecting"},
    {NET("server_port(net_create_server(say, 0));"), "sample.c:3:", "not listening"},
    {NET("server_listen(net_create_server(say, 0), 80);"), "sample.c:3:", "above 1023"},
    {NET("server_listen(http_create_server(say, 0), 4000); net_connect(4000);"),
     "sample.c:3:", "only http_get"},
    {NET("http_get(4000, \"a b\", say, 0);"), "sample.c:3:", "must begin with /"},
    {WORKER("parent_port_post_message(\"a\");"), "sample.c:3:", "only a worker has"},
    {WORKER("worker_terminate(emitter_new());"), "sample.c:3:", "needs a worker"},
    {BODY("handle_close(emitter_new());"), "sample.c:2:", "needs a handle"},
    {"void *f(void *v, void *a) { return v; }\n" BODY("handle_on(handle_new(), \"close\", f, 0);"),
     "sample.c:3:", "must return void"},
    {"void f(void *h) { handle_on(h, \"close\", say, \"a\"); }\n" BODY(
         "Handle *h = handle_new(); handle_on(h, \"close\", f, h); handle_close(h);"),
     "sample.c:2:", "on a tick"},
    {BODY("process_on(\"SIGINT\", say, \"a\");"), "sample.c:2:", "beforeExit"},
    {BODY("emitter_on(emitter_new(), \"newListener\", say, \"a\");"), "sample.c:2:", "JavaScript"},
    {"void f(double x) {}\n" BODY("promise_then(promise_new(), f, 0);"), "sample.c:3:", "declare"},
    {"void f(void *value, void *arg) {}\n" BODY("fs_stat(\".\", f, 0);"), "sample.c:3:", "Stats"},
    {BODY("char a[] = \"a\"; set_timeout(say, a, 0);"), "sample.c:2:", "local variable"},
    {BODY("char a[] = \"a\"; promise_then(promise_new(), say, a);"), "sample.c:2:", "static"},
    {BODY("char a[] = \"a\"; promise_resolve(a);"), "sample.c:2:", "local variable"},
    {BODY("char a[] = \"a\"; fs_stat(a, say, a);"), "sample.c:2:", "local variable"},
    {BODY("char a[] = \"a\"; process_on(\"exit\", say, a);"), "sample.c:2:", "local variable"},
    {"void f(void *a) { next_tick(say, a); }\n" BODY("char a[] = \"a\"; try_catch(f, a);"),
     "sample.c:2:", "local variable"},
    {"void f(void *a) { throw_error(\"e\"); }\n" BODY(
         "process_on(\"exit\", f, 0); process_exit(3);"),
     "sample.c:2:", "Catch the error"},
    {"void f(void *a) { next_tick(say, a); throw_error(\"e\"); }\n" BODY(
         "process_on(\"uncaughtException\", say, \"H\"); fs_stat(\".\", f, \"t\"); "
         "promise_then(fs_promises_stat(\".\"), say, \"p\");"),
     "sample.c", "with a callback"},
    {BODY("block(1LL << 40);"), "sample.c:2:", "at most"},
    {WITH("assert.h", "assert(1 > 2);"), "sample.c:3:", "throw_error"},
    {WITH("stdlib.h", "static char text[8]; free(text);"), "sample.c", "malloc"},
    {WITH("stdlib.h", "void *once = malloc(1); free(once); free(once);"), "sample.c", "already"},
    {WITH("stdlib.h", "free((char *)fs_read_file_sync(__FILE__));"), "sample.c", "no freeing"},
    {WITH("stdlib.h", "say(malloc(1 << 30));"), "sample", "512 MiB"},
    {BODY("console_log(\"%p\", (void *)emitter_new());"), "sample.c:2:", "address"},
    {BODY("printf(\"at %10p\\n\", (void *)exercise);"), "sample.c:2:", "address"},
};

START_TEST(a_mistake_is_refused_with_its_place_and_a_cure) {
    g_autoptr(Result) result = loopgrade("run", sample(REFUSED[_i].source));
    assert_status(result, 2);
    assert_contains(result->err, REFUSED[_i].place);
    assert_contains(result->err, REFUSED[_i].cure);
    assert_lacks(result->err, "command-line option");
    assert_lacks(result->err, g_get_tmp_dir());
}
END_TEST

static const char *const COMPILERS[] = {"cc -Wall -Wextra -Werror", "gcc", "clang"};

START_TEST(a_warning_never_fails_an_exercise) {
    g_auto(GStrv) words = g_strsplit(COMPILERS[_i], " ", -1);
    g_autofree char *installed = g_find_program_in_path(words[0]);
    g_setenv("CC", installed ? COMPILERS[_i] : "", true);
    assert_sample_prints("#warning careless\n"
                         "static untyped = 1;\n"
                         "static int number(void *n) { console_log(\"%d\", n); return; }\n"
                         "static void text(char *line) { say(line); }\n"
                         "static void bare(void) { say(\"bare\"); }\n"
                         "static void old() { say(\"old\"); }\n"
                         "static void on_read(int error, char *all, void *arg) { say(arg); }\n"
                         "void exercise(void) {\n"
                         "    int unused;\n"
                         "    console_log(\"%d\", abs(-untyped));\n"
                         "    next_tick(number, 2);\n"
                         "    next_tick(text, \"text\");\n"
                         "    promise_then(promise_resolve(NULL), puts, \"then\");\n"
                         "    promise_then(promise_resolve(NULL), bare, NULL);\n"
                         "    promise_then(promise_resolve(NULL), old, NULL);\n"
                         "    fs_read_file(__FILE__, on_read, \"read\");\n"
                         "}",
                         "1,2,text,then,bare,old,read");
}
END_TEST

static const struct {
    const char *compiler, *cure;
} BAD_COMPILERS[] = {
    {"no-such-compiler", "install gcc or clang"},
    {"'cc", "not a command"},
    {"true", "made no shared object"},
};

START_TEST(a_bad_compiler_is_named) {
    g_setenv("CC", BAD_COMPILERS[_i].compiler, true);
    g_autoptr(Result) result = loopgrade("run", sample(BODY("say(\"a\");")));
    assert_status(result, 2);
    assert_contains(result->err, BAD_COMPILERS[_i].cure);
}
END_TEST

static const struct {
    const char *path, *start, *newline;
} SAVED[] = {
    {"windows.c", "\xEF\xBB\xBF", "\r\n"},
    {"./-dash.c", "", "\n"},
    {"two words, é.c", "", "\n"},
};

START_TEST(a_source_runs_however_it_was_saved) {
    g_autofree char *text =
        g_strconcat(SAVED[_i].start, "#include <loopgrade.h>", SAVED[_i].newline,
                    BODY("console_log(\"%.8s\", strchr(fs_read_file_sync(__FILE__), '#'));"), NULL);
    write_file(SAVED[_i].path, text);
    g_autoptr(cJSON) key = key_of(SAVED[_i].path, 1);
    g_autofree char *orders = orders_text(key);
    ck_assert_str_eq(orders, "#include");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mistake_is_refused_with_its_place_and_a_cure, 0,
                        G_N_ELEMENTS(REFUSED));
    tcase_add_loop_test(tests, a_warning_never_fails_an_exercise, 0, G_N_ELEMENTS(COMPILERS));
    tcase_add_loop_test(tests, a_bad_compiler_is_named, 0, G_N_ELEMENTS(BAD_COMPILERS));
    tcase_add_loop_test(tests, a_source_runs_however_it_was_saved, 0, G_N_ELEMENTS(SAVED));
}
