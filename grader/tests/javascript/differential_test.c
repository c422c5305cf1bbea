/* Random programs print nothing on real Node that their keys lack. LOOPGRADE_PROGRAMS sets how
 * many of each kind are tried, LOOPGRADE_SEED which ones, and LOOPGRADE_NODE on which Node. */
#include "compare.h"

#include "key/key.h"

#include <stdlib.h>

enum { USUAL_PROGRAMS = 20, NODE_RUNS = 2, DRAWS = 3 };

/* In a form, @ is a block of further statements, # a new label, and ~ a short delay. */

static const char *const JOB_FORMS[] = {
    "process.nextTick(() => {@});",
    "queueMicrotask(() => {@});",
    "R().then(() => {@});",
    "R().then(() => {@}).then(() => {@});",
    "R().then(() => {@ return R(); }).then(() => {@});",
    "R().then(() => thenable(#)).then(() => {@});",
    "R().finally(() => {@}).then(() => {@});",
    "J().then(() => {}).catch(() => {@}).finally(() => R()).then(() => {@});",
    "new Promise(done => {@ done(R()); }).then(() => {@});",
    "Promise.all([R(), 1, thenable(#)]).then(() => {@});",
    "Promise.race([R().then(), J()]).catch(() => {@});",
    "Promise.allSettled([J(), R().then()]).then(() => {@});",
    "Promise.any([J(), J()]).catch(() => {@});",
    "(async () => {@ await 0; @})();",
    "(async () => { await thenable(#); @ return R(); })().then(() => {@});",
    "(async () => { try { await J(); } catch {@} finally { await 0; @} })();",
    "(async () => { for await (const x of relay(#)) {@} @})();",
    "(async () => { for await (const x of pair(#)) {@ break; } @})();",
    "(async () => { for await (const x of [R(), 2]) if (x) break; @})();",
    "(async () => { for await (const x of pair(#)) return; })().then(() => {@});",
    "(async () => { for await (const x of pair(#)) throw x; })().catch(() => {@});",
    "{ const it = pair(#); it.next().then(() => {@}); it.return().then(() => {@}); }",
    "{ const e = new Emitter(); once(e, 'x').then(() => {@}); e.on('x', () => {@}).emit('x'); }",
    "J(#);",
    "{ const late = J(#); process.nextTick(() => late.catch(() => {@})); }",
};

static const char *const LOOP_FORMS[] = {
    "setTimeout(() => {@}, ~);",
    "setTimeout(() => {@}, ~).unref();",
    "setTimeout(() => {@ throw #; }, ~);",
    "{ let n = 0; const t = setInterval(() => { L(#); if (++n > 1) clearInterval(t); }, ~); }",
    "{ const t = setTimeout(() => {@}, ~); setImmediate(() => clearTimeout(t)); }",
    "setImmediate(() => {@});",
    "setImmediate(() => {@}); setImmediate(() => {@});",
    "setImmediate(() => {@ throw #; });",
    "setImmediate(() => process.nextTick(() => {@ throw #; }));",
    "{ const late = J(#); setImmediate(() => late.catch(() => {@})); }",
    "timers.setTimeout(~).then(() => {@});",
    "timers.setImmediate().then(() => {@});",
    "fs.readFile(self, () => {@});",
    "fs.stat(self, () => {@});",
    "fs.stat(self, () => {@ throw #; });",
    "fs.promises.readFile(self).then(() => {@});",
    "fs.promises.access('missing').catch(() => {@});",
    "fs.createReadStream(self).on('data', () => L(#)).on('close', () => {@});",
    "{ const { port1 } = new MessageChannel(); port1.on('close', () => {@}); port1.close(); }",
    "{ const c = new MessageChannel; c.port2.once('message', () => {@}); c.port1.postMessage(0) }",
    "process.once('beforeExit', () => {@});",
};

static const char *const ERROR_FORMS[] = {
    "process.nextTick(() => {@ throw #; });",
    "queueMicrotask(() => {@ throw #; });",
    "setImmediate(() => {@});",
    "process.exitCode = #;",
    "process.removeAllListeners('unhandledRejection'); J(#);",
    "process.once('uncaughtException', () => {@});",
    "process.once('unhandledRejection', () => {@ throw #; }); J(#); J(#);",
    "process.once('beforeExit', () => {@ J(#); }).on('beforeExit', () => L(#));",
    "process.once('exit', () => {@ J(#); });",
    "process.once('exit', () => {@ throw #; });",
};

static const char *const POOL_FORMS[] = {
    "crypto.pbkdf2('a', 'b', 1, 8, 'sha1', () => {@});",
    "crypto.pbkdf2('a', 'b', 3000, 8, 'sha256', () => {@});",
    "crypto.scrypt('a', 'b', 8, { N: 1024 }, () => {@});",
    "crypto.randomBytes(8, () => {@});",
    "L(crypto.pbkdf2Sync('a', '#', 500, 4, 'sha512').toString('hex'));",
    "zlib.gzip('text', () => {@});",
    "zlib.inflate(zlib.deflateSync('#'), (error, text) => { L(`${text}`); @});",
    "zlib.gunzip('bad', error => { L(error.code); @});",
    "dns.lookup('localhost', () => {@});",
    "fs.stat(self, () => {@});",
    "fs.readFile(self, () => {@});",
    "fs.promises.readFile(self).then(() => {@});",
    "setImmediate(() => {@});",
    "setTimeout(() => {@}, ~);",
};

/* A program has up to `left` more statements out of these forms. */
typedef struct {
    const char *const *forms;
    int count, left;
} Supply;

#define SUPPLY(forms, statements) ((Supply){forms, G_N_ELEMENTS(forms), statements})

static const char *const HEADS[] = {
    "const fs = require('fs'), timers = require('timers/promises'), self = __filename;\n"
    "const { EventEmitter: Emitter, once } = require('events');\n",
    "import fs from 'fs'; import timers from 'timers/promises';\n"
    "import { EventEmitter as Emitter, once } from 'events';\n"
    "const self = new URL(import.meta.url);\n",
};

static const char *const POOL_HEADS[] = {
    "const crypto = require('crypto'), zlib = require('zlib'), dns = require('dns');\n",
    "import crypto from 'crypto'; import zlib from 'zlib'; import dns from 'dns';\n",
};

static const char PRELUDE[] =
    "const L = console.log, R = x => Promise.resolve(x), J = x => Promise.reject(x);\n"
    "const thenable = n => ({ then(done) { L(n); done(); } });\n"
    "async function* pair(n) { try { yield 1; yield R(); } finally { await 0; L(n); } }\n"
    "async function* relay(n) { yield* pair(n); }\n"
    "process.on('uncaughtException', n => L('threw', n.code ?? n));\n"
    "process.on('unhandledRejection', n => L('unhandled', n));\n"
    "process.on('rejectionHandled', () => L('handled'));\n";

typedef struct {
    GRand *random;
    GString *text;
    int labels;
    Supply jobs, others;
} Writer;

static const char *pick_form(Writer *writer) {
    int draw = g_rand_int_range(writer->random, 0, writer->jobs.left + writer->others.left);
    Supply *supply = draw < writer->others.left ? &writer->others : &writer->jobs;
    supply->left--;
    return supply->forms[g_rand_int_range(writer->random, 0, supply->count)];
}

static void write_block(Writer *writer, int statements) {
    g_string_append_printf(writer->text, " L(%d); ", ++writer->labels);
    for (; statements > 0 && writer->jobs.left + writer->others.left > 0; statements--) {
        for (const char *mark = pick_form(writer); *mark; mark++) {
            if (*mark == '@') {
                write_block(writer, g_rand_int_range(writer->random, -1, 2));
            } else if (*mark == '#') {
                g_string_append_printf(writer->text, "%d", ++writer->labels);
            } else if (*mark == '~') {
                g_string_append_printf(writer->text, "%d", g_rand_int_range(writer->random, 0, 4));
            } else {
                g_string_append_c(writer->text, *mark);
            }
        }
        g_string_append_c(writer->text, '\n');
    }
}

static int node_version;

/* False if the program has no key, for a reason that the docs give. */
static bool compare_one(GRand *random, Supply jobs, Supply others) {
    bool is_module = g_rand_int_range(random, 0, 4) == 0;
    g_autoptr(GString) text = g_string_new(HEADS[is_module]);
    if (others.forms == POOL_FORMS) {
        g_string_append_printf(text, "%sprocess.env.UV_THREADPOOL_SIZE = '%d';\n",
                               POOL_HEADS[is_module], g_rand_int_range(random, 1, 4));
    }
    g_string_append(text, PRELUDE);
    write_block(&(Writer){random, text, 0, jobs, others}, INT_MAX);
    const char *file = is_module ? "random.mjs" : "random.js";
    write_file(file, text->str);

    g_autoptr(Result) result =
        search(file, node_version ? node_version : DEFAULT_NODE_VERSION, WIDE_LAG);
    if (others.left > 0 &&
        (strstr(result->err, "incomplete") || strstr(result->err, "fs.promises"))) {
        g_printerr("A program has no key, so another is drawn: %s", result->err);
        return false;
    }
    ck_assert_msg(result->status == 0, "%s%.3000s", result->err, text->str);
    g_auto(GStrv) orders = orders_of(result, " ");
    if (others.left == 0) {
        ck_assert_uint_eq(g_strv_length(orders), 1);
    }
    for (int i = 0; node_version && i < (orders[1] ? NODE_RUNS : 1); i++) {
        assert_node_stays_within(result, file);
    }
    return true;
}

/* Every test compares a program, so refusals cannot empty the suite. */
static void compare(int index, Supply jobs, Supply others) {
    g_autoptr(GRand) random = seeded_random(index);
    for (int draw = 1; !compare_one(random, jobs, others); draw++) {
        ck_assert_msg(draw < DRAWS, "%d programs in a row have no key", DRAWS);
    }
}

START_TEST(jobs_run_in_the_one_order_of_node) {
    compare(_i, SUPPLY(JOB_FORMS, 24), (Supply){0});
}
END_TEST

START_TEST(node_stays_within_the_key) {
    compare(_i, SUPPLY(JOB_FORMS, 5), SUPPLY(LOOP_FORMS, 4));
}
END_TEST

START_TEST(node_stays_within_the_key_through_errors_and_exit) {
    compare(_i, SUPPLY(JOB_FORMS, 3), SUPPLY(ERROR_FORMS, 6));
}
END_TEST

START_TEST(node_stays_within_the_key_of_a_small_pool) {
    compare(_i, SUPPLY(JOB_FORMS, 1), SUPPLY(POOL_FORMS, 5));
}
END_TEST

void add_tests(TCase *tests) {
    const char *asked = g_getenv("LOOPGRADE_PROGRAMS");
    int count = asked ? (int)strtol(asked, NULL, 10) : USUAL_PROGRAMS;
    node_version = real_node_version();
    if (!node_version) {
        g_printerr("There is no Node 20, 22, 24 or 26: skipping the comparisons with it\n");
    }
    tcase_add_loop_test(tests, jobs_run_in_the_one_order_of_node, 0, count);
    tcase_add_loop_test(tests, node_stays_within_the_key, 0, count);
    tcase_add_loop_test(tests, node_stays_within_the_key_through_errors_and_exit, 0, count);
    tcase_add_loop_test(tests, node_stays_within_the_key_of_a_small_pool, 0, count);
}
