/* What each misconception would have a small program print. */
#include "keys.h"

#include "explain/misconceptions.h"
#include "runner/runner.h"

#if LOOPGRADE_JAVASCRIPT
#define HELPERS                                                                      \
    "const L = x => console.log(x), l = x => typeof x == 'string' ? () => L(x) : x;" \
    "const N = x => process.nextTick(l(x)), P = x => Promise.resolve().then(l(x));"  \
    "const T = (x, ms = 0) => setTimeout(l(x), ms), I = x => setImmediate(l(x));\n"
#define READ "require('fs').readFile(__filename, "

static const struct {
    const char *id, *file, *program, *orders;
} PROBES[] = {
    {"source-order", "p.js", "T('a', 50); P('b'); N('c'); L('d'); " READ "l('e')); L('f')",
     "a b c d e f"},
    {"timeout-zero-sync", "p.js", "T('a'); T('c', 50); L('b')", "a b c"},
    {"timeout-before-microtasks", "p.js", "P('a'); T('b'); L('c')", "c b a"},
    {"immediate-sync", "p.js", "I('a'); L('b')", "a b"},
    {"immediate-before-ticks", "p.js", "N('a'); I('b'); L('c')", "c b a"},
    {"promise-before-tick", "p.js", "N('a'); P('b')", "b a"},
    {"first-written-wins", "p.js", "P('a'); N('b'); P('c')", "a c b"},
    {"shared-microtask-fifo", "p.js", "P('a'); N('b'); P('c')", "a b c"},
    {"tick-preempts-jobs", "p.js", "P(() => { L('a'); N('b') }); P('c')", "a b c"},
    {"jobs-after-each-tick", "p.js", "N(() => { L('a'); P('b') }); N('c')", "a b c"},
    {"drain-between-phases", "p.js", "I(() => { L('a'); P('b') }); I('c')", "a c b"},
    {"timeout-always-first", "p.js", "T('a'); I('b')", "a b"},
    {"immediate-always-first", "p.js", "T('a'); I('b')", "b a"},
    {"timeout-first-in-io", "p.js", READ "() => { T('a'); I('b') })", "a b"},
    {"io-before-immediate", "p.js", READ "l('a')); I('b')", "a b"},
    {"never-waits-for-thread", "p.js",
     "process.env.UV_THREADPOOL_SIZE = 1; const c = require('crypto'); "
     "c.pbkdf2('', '', 1e5, 8, 'sha1', l('a')); require('fs').stat('.', l('b'))",
     "b a"},
    {"timers-in-creation-order", "p.js", "T('a', 100); T('b', 10)", "a b"},
    {"emit-async", "p.js",
     "const e = new (require('events')); e.on('x', l('a')); e.emit('x'); L('b')", "b a"},
    {"close-in-close-phase", "p.js",
     "require('net').createServer().listen(0).close(l('a')); I('b')", "b a"},
    {"worker-starts-at-once", "p.js",
     "const w = require('worker_threads'); w.isMainThread ? (new w.Worker(__filename), L('b')) : "
     "L('a')",
     "a b"},
    {"esm-like-commonjs", "p.mjs", "N('a'); P('b')", "a b"},
    {"executor-async", "p.js", "new Promise(() => L('a')); L('b')", "b a"},
    {"async-body-deferred", "p.js", "(async () => L('a'))(); L('b')", "b a"},
    {"await-blocks-caller", "p.js", "(async () => { await 0; L('a') })(); L('b')", "a b"},
    {"await-three-jobs", "p.js", "(async () => { await Promise.resolve(); L('a') })(); P('b')",
     "b a"},
};

#define SLEEP "const sleep = ms => new Promise(done => T(done, ms)); "

/* The rules that change the program's text. With no orders, the key has no such what-if. */
static const struct {
    const char *id, *file, *program, *orders;
} REWRITES[] = {
    {"executor-async", "p.js", "new Promise(function (ok) { L('a'); ok('v') },).then(L); L('b')",
     "b a v"},
    {"executor-async", "p.mjs", "new Promise(() => { L('a'); throw 'e' }).catch(L); L('b')",
     "b a e"},
    {"executor-async", "p.js", "P('a'); L('new Promise(b)')", NULL},
    {"async-body-deferred", "p.js",
     "async function f() { L('a') } const o = { async g(x) { L(x) }, async ['h']() { L('c') } };"
     "f(); o.g('b'); o.h(); (async x => L(x))('d'); (async function () { L('e') })(); L('m')",
     "m a b c d e"},
    {"async-body-deferred", "p.js",
     "const o = { async() { L('a') } }, async = L; o.async(); async('b'); "
     "(async function* () { L('c') })().next(); (async () => L('d'))(); L('m')",
     "a b c m d"},
    {"await-blocks-caller", "p.js",
     SLEEP "(async () => { T('t', 50); await sleep(100); L('a') })(); T('u', 100); L('b')",
     "t a b u"},
    {"await-blocks-caller", "p.mjs",
     "import fs from 'fs/promises'; (async () => { await fs.stat('.'); L('a') })(); L('b')", "a b"},
    {"await-blocks-caller", "p.js",
     "(async () => { try { await Promise.reject('e') } catch (e) { L(e) } })(); L('b')", "e b"},
    {"await-blocks-caller", "p.js",
     SLEEP "I(() => { (async () => { L(await { then: ok => ok('v') }); await sleep(50); L('a') "
           "})(); L('b') })",
     "v a b"},
    {"await-blocks-caller", "p.js", "(async () => { await new Promise(() => {}) })(); L('b')",
     NULL},
    {"await-three-jobs", "p.js",
     "(async () => { await Promise.resolve(); L('a') })(); "
     "Promise.resolve().then(l('1')).then(l('2')).then(l('3'))",
     "1 2 a 3"},
    {"await-three-jobs", "p.js", "(async () => { await 0; L('a') })(); P('b')", NULL},
};
#endif

static Key *teaching_key(const char *path) {
    g_autoptr(Exercise) exercise = exercise_open(path);
    g_autoptr(GError) error = NULL;
    Key *key = make_key(exercise, (KeyOptions){.teaching = true}, &error);
    ck_assert_msg(key, "%s", error ? error->message : "");
    return key;
}

/* NULL if the key has no such what-if. */
static char *what_if_orders(const Key *key, WhatIfKind kind, const char *id, int number) {
    for (guint i = 0; i < key->what_ifs->len; i++) {
        const WhatIf *what_if = key->what_ifs->pdata[i];
        if (what_if->kind == kind && g_strcmp0(what_if->id, id) == 0 && what_if->number == number) {
            g_autoptr(cJSON) orders = orders_to_json(what_if->orders);
            return orders_text(orders);
        }
    }
    return NULL;
}

#define assert_what_if(key, kind, id, number, expected)                  \
    do {                                                                 \
        g_autofree char *orders = what_if_orders(key, kind, id, number); \
        ck_assert_pstr_eq(orders, expected);                             \
    } while (0)

#if LOOPGRADE_JAVASCRIPT
START_TEST(a_wrong_rule_makes_its_belief_true) {
    g_autofree char *program = g_strconcat(HELPERS, PROBES[_i].program, NULL);
    write_file(PROBES[_i].file, program);
    g_autoptr(Key) key = teaching_key(PROBES[_i].file);
    ck_assert_str_eq(misconception_id(_i), PROBES[_i].id);
    ck_assert_ptr_null(misconception_id(G_N_ELEMENTS(PROBES)));
    assert_what_if(key, WHAT_IF_WRONG_RULE, PROBES[_i].id, 0, PROBES[_i].orders);
    ck_assert_ptr_nonnull(misconception_named(PROBES[_i].id));
}
END_TEST

START_TEST(a_wrong_rule_changes_each_form_of_its_construct) {
    g_autofree char *program = g_strconcat(HELPERS, REWRITES[_i].program, NULL);
    write_file(REWRITES[_i].file, program);
    g_autoptr(Key) key = teaching_key(REWRITES[_i].file);
    assert_what_if(key, WHAT_IF_WRONG_RULE, REWRITES[_i].id, 0, REWRITES[_i].orders);
}
END_TEST
#endif

START_TEST(a_crash_under_a_wrong_rule_loses_only_that_what_if) {
    write_exercise("it",
                   "static const char *name; static void show(void *arg) { "
                   "console_log(\"%c\", name[0]); }",
                   "set_immediate(show, NULL); name = \"a\"; next_tick(say, \"b\");");
    g_autoptr(Key) key = teaching_key("it");
    assert_what_if(key, WHAT_IF_WRONG_RULE, "immediate-sync", 0, NULL);
    assert_what_if(key, WHAT_IF_WRONG_RULE, "immediate-before-ticks", 0, "a b");
}

START_TEST(another_version_has_its_own_orders) {
    write_exercise("it", "", "fs_read_file(__FILE__, say, \"r\"); set_immediate(say, \"i\");");
    g_autoptr(Key) key = teaching_key("it");
    assert_what_if(key, WHAT_IF_NODE_VERSION, NULL, 22, NULL);
    assert_what_if(key, WHAT_IF_NODE_VERSION, NULL, 26, "i r|r i");
}

START_TEST(each_stall_has_the_orders_that_it_adds) {
    write_exercise("it", "",
                   "set_timeout(say, \"a\", 115); set_timeout(say, \"b\", 106); "
                   "set_timeout(say, \"c\", 100);");
    g_autoptr(Key) key = teaching_key("it");
    assert_what_if(key, WHAT_IF_STALL, NULL, 6, "b c a");
    assert_what_if(key, WHAT_IF_STALL, NULL, 9, "c a b");
    assert_what_if(key, WHAT_IF_STALL, NULL, 10, NULL);
}

void add_tests(TCase *tests) {
#if LOOPGRADE_JAVASCRIPT
    tcase_add_loop_test(tests, a_wrong_rule_makes_its_belief_true, 0, G_N_ELEMENTS(PROBES));
    tcase_add_loop_test(tests, a_wrong_rule_changes_each_form_of_its_construct, 0,
                        G_N_ELEMENTS(REWRITES));
#endif
    tcase_add_test(tests, a_crash_under_a_wrong_rule_loses_only_that_what_if);
    tcase_add_test(tests, another_version_has_its_own_orders);
    tcase_add_test(tests, each_stall_has_the_orders_that_it_adds);
}
