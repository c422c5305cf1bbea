/* Random programs are written twice. Real Node runs the JavaScript, and prints nothing that the key
 * of the C lacks. The environment's variables are those of differential_test.c. */
#include "compare.h"

#include <stdlib.h>

enum { USUAL_PROGRAMS = 20, NODE_RUNS = 2 };

/* In a form, @ is a new function of further statements, and ~ a short delay. */
typedef struct {
    const char *c, *js;
} Form;

static const Form JOB_FORMS[] = {
    {"next_tick(@, NULL);", "process.nextTick(@);"},
    {"queue_microtask(@, NULL);", "queueMicrotask(@);"},
    {"promise_then(R(), @, NULL);", "R().then(@);"},
    {"promise_then(promise_then(R(), @, NULL), @, NULL);", "R().then(@).then(@);"},
    {"promise_then(promise_finally(R(), @, NULL), @, NULL);", "R().finally(@).then(@);"},
    {"promise_then(promise_catch(J(), @, NULL), @, NULL);", "J().catch(@).then(@);"},
    {"promise_catch(promise_finally(J(), @, NULL), @, NULL);", "J().finally(@).catch(@);"},
    {"{ Promise *p = promise_new(); resolve_with(p, R()); promise_then(p, @, NULL); }",
     "new Promise(done => done(R())).then(@);"},
    {"promise_then(promise_all(((Promise *[]){R(), R()}), 2), @, NULL);",
     "Promise.all([R(), R()]).then(@);"},
    {"promise_catch(promise_race(((Promise *[]){J(), R()}), 2), @, NULL);",
     "Promise.race([J(), R()]).catch(@);"},
    {"{ Emitter *e = emitter_new(); emitter_once(e, \"x\", @, NULL); emitter_emit(e, \"x\", 0); }",
     "new (require('events'))().once('x', @).emit('x');"},
    {"J();", "J();"},
};

static const Form LOOP_FORMS[] = {
    {"set_timeout(@, NULL, ~);", "setTimeout(@, ~);"},
    {"timeout_unref(set_timeout(@, NULL, ~));", "setTimeout(@, ~).unref();"},
    {"set_timeout(fail, NULL, ~);", "setTimeout(fail, ~);"},
    {"set_immediate(@, NULL);", "setImmediate(@);"},
    {"set_immediate(fail, NULL);", "setImmediate(fail);"},
    {"fs_stat(__FILE__, @, NULL);", "fs.stat(__filename, @);"},
    {"fs_read_file(__FILE__, @, NULL);", "fs.readFile(__filename, @);"},
    {"{ Handle *h = handle_new(); handle_on(h, \"close\", @, NULL); handle_close(h); }",
     "new MessageChannel().port1.on('close', @).close();"},
    {"crypto_pbkdf2(\"a\", \"b\", 2000, 8, \"sha256\", @, NULL);",
     "require('crypto').pbkdf2('a', 'b', 2000, 8, 'sha256', @);"},
    {"zlib_gzip(\"text\", @, NULL);", "require('zlib').gzip('text', @);"},
    {"process_once(\"beforeExit\", @, NULL);", "process.once('beforeExit', @);"},
};

static const Form HEAD = {
    "#include <loopgrade_pool.h>\n"
    "#define R() promise_resolve(NULL)\n"
    "#define J() promise_reject(\"no\")\n"
    "static void fail(void *arg) { throw_error(\"no\"); }\n",
    "const fs = require('fs'), R = () => Promise.resolve(), J = () => Promise.reject('no');\n"
    "function fail() { throw 'no'; }\n"};

static const Form TAIL = {"void exercise(void) {\n"
                          "    set_threadpool_size(2);\n"
                          "    process_on(\"uncaughtException\", say, \"threw\");\n"
                          "    process_on(\"unhandledRejection\", say, \"unhandled\");\n"
                          "    f1(NULL);\n"
                          "}\n",
                          "process.env.UV_THREADPOOL_SIZE = '2';\n"
                          "process.on('uncaughtException', () => console.log('threw'));\n"
                          "process.on('unhandledRejection', () => console.log('unhandled'));\n"
                          "f1();\n"};

typedef struct {
    GRand *random;
    GString *c, *js;
    int functions;
    int jobs_left, others_left;
} Writer;

static const Form *pick_form(Writer *writer) {
    GRand *random = writer->random;
    if (g_rand_int_range(random, 0, writer->jobs_left + writer->others_left) < writer->jobs_left) {
        writer->jobs_left--;
        return &JOB_FORMS[g_rand_int_range(random, 0, G_N_ELEMENTS(JOB_FORMS))];
    }
    writer->others_left--;
    return &LOOP_FORMS[g_rand_int_range(random, 0, G_N_ELEMENTS(LOOP_FORMS))];
}

static void append_form(GString *text, const char *form, const int *functions, int delay) {
    for (; *form; form++) {
        if (*form == '@') {
            g_string_append_printf(text, "f%d", *functions++);
        } else if (*form == '~') {
            g_string_append_printf(text, "%d", delay);
        } else {
            g_string_append_c(text, *form);
        }
    }
    g_string_append_c(text, '\n');
}

/* Returns the function's number. Those that it names are written before it. */
static int write_function(Writer *writer, int statements) {
    int number = ++writer->functions;
    g_autoptr(GString) c = g_string_new(NULL);
    g_autoptr(GString) js = g_string_new(NULL);
    for (; statements > 0 && writer->jobs_left + writer->others_left > 0; statements--) {
        const Form *form = pick_form(writer);
        int functions[2] = {0};
        int count = 0;
        for (const char *mark = form->c; (mark = strchr(mark, '@')); mark++) {
            functions[count++] = write_function(writer, g_rand_int_range(writer->random, -1, 3));
        }
        int delay = g_rand_int_range(writer->random, 0, 4);
        append_form(c, form->c, functions, delay);
        append_form(js, form->js, functions, delay);
    }
    g_string_append_printf(writer->c, "static void f%d(void *arg) { say(\"%d\");\n%s}\n", number,
                           number, c->str);
    g_string_append_printf(writer->js, "function f%d() { console.log(%d);\n%s}\n", number, number,
                           js->str);
    return number;
}

static int node_version;

START_TEST(node_stays_within_the_key_of_the_c_twin) {
    g_autoptr(GRand) random = seeded_random(_i);
    g_autoptr(GString) c = g_string_new(HEAD.c);
    g_autoptr(GString) js = g_string_new(HEAD.js);
    write_function(&(Writer){random, c, js, .jobs_left = 10, .others_left = 4}, INT_MAX);
    write_file("random.c", g_string_append(c, TAIL.c)->str);
    write_file("random.js", g_string_append(js, TAIL.js)->str);

    g_autoptr(Result) result = search("random.c", node_version, WIDE_LAG);
    ck_assert_msg(result->status == 0, "%s%.3000s", result->err, c->str);
    for (int run = 0; run < NODE_RUNS; run++) {
        assert_node_stays_within(result, "random.js");
    }
}
END_TEST

void add_tests(TCase *tests) {
    const char *asked = g_getenv("LOOPGRADE_PROGRAMS");
    node_version = real_node_version();
    if (!node_version) {
        g_printerr("There is no Node that loopgrade knows: skipping the comparisons with it\n");
        return;
    }
    tcase_add_loop_test(tests, node_stays_within_the_key_of_the_c_twin, 0,
                        asked ? (int)strtol(asked, NULL, 10) : USUAL_PROGRAMS);
}
