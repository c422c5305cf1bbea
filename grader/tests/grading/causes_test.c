/* Feedback on real teaching keys. */
#include "grading/sample.h"

#include "grading/legal.h"
#include "key/lines.h"
#include "runner/runner.h"

static Sample *sample_open(const char *path) {
    g_autoptr(Exercise) exercise = exercise_open(path);
    g_autoptr(GError) error = NULL;
    Sample *sample = g_new0(Sample, 1);
    sample->key = make_key(exercise, (KeyOptions){.teaching = true, .no_cache = true}, &error);
    ck_assert_msg(sample->key, "%s", error ? error->message : "");
    sample->settings = settings_new();
    return sample;
}

#if LOOPGRADE_JAVASCRIPT
/* On the program's first line, so that its own lines keep their numbers. */
#define PRELUDE                                                                    \
    "const log = console.log, say = text => () => log(text), fs = require('fs'); " \
    "const block = ms => { for (const end = Date.now() + ms; Date.now() < end;); }; "

static const struct {
    const char *program, *answer, *feedback;
} CAUSES[] = {
    {"Promise.resolve().then(say('job'));\nprocess.nextTick(say('tick'));", "job|tick",
     "`job` cannot come before `tick`: when the main script ends, Node empties the nextTick queue "
     "(line 2) before the promise queue (line 1).\nYour answer fits a common misconception"},
    {"setTimeout(say('t'));\nlog('m');", "t|m",
     "the main script (line 2) runs to its end before any callback, such as the setTimeout "
     "callback (line 1)"},
    {"new Promise(() => {\n  log('e');\n});\nlog('m');", "m|e",
     "gets to line 2 before line 4. The function given to new Promise is called at once"},
    {"const bell = new (require('events'))();\nbell.on('ring', () => "
     "log('l'));\nbell.emit('ring');\nlog('m');",
     "m|l", "Listeners run inside emit"},
    {"Promise.resolve().then(() => Promise.resolve())\n.then(say('a'));\nPromise.resolve().then(() "
     "=> {}).then(say('b'));",
     "a|b",
     "Before the then callback (line 2) is queued, it takes 2 jobs that the source does not show"},
    {"queueMicrotask(() => {\nprocess.nextTick(say('t'));\n});\nqueueMicrotask(say('j'));", "t|j",
     "the tick (line 2) is queued from inside a promise job"},
    {"Promise.resolve().then(() => {})\n.then(say('a'));\nqueueMicrotask(say('b'));", "a|b",
     "(line 3) is already in it when the then callback (line 2) is queued"},
    {"setImmediate(() => { log('a');\nqueueMicrotask(say('j')); });\nsetImmediate(say('b'));",
     "a|b|j", "after every callback, here the setImmediate callback (line 1), Node empties"},
    // The drain is not the cause while it is open which callback comes first.
    {"setTimeout(() =>\nqueueMicrotask(say('j')), 10);\nsetTimeout(say('t'), 100);", "t|j",
     "(line 1) waits 10 ms where the setTimeout callback (line 3) waits 100 ms"},
    {"setTimeout(say('a'), 200);\nblock(150);\nsetTimeout(say('b'), 100);", "b|a",
     "a delay counts from when the timer is set"},
    {"setTimeout(say('a'), 100);\nsetTimeout(say('z'), 150);\nblock(100);\n"
     "setTimeout(say('c'), 100);\nblock(300);",
     "a|z|c", "fires all the due timers of one list first"},
    {"setTimeout(say('t'), 100);\nsetImmediate(say('i'));", "t|i", "has to wait out its 100 ms"},
    {"setImmediate(say('i'));\nsetTimeout(say('t'));\nblock(30);", "i|t",
     "(line 2) is overdue, since the thread was kept busy"},
    {"fs.stat('.', () => {\nsetTimeout(say('t'));\nsetImmediate(say('i')); });", "t|i",
     "runs in the poll phase. From there the loop reaches the check phase"},
    {"fs.stat('.', () => {\nsetTimeout(say('t'));\nsetImmediate(say('i')); });", "t|i",
     "“Inside an I/O callback"},
    {"fs.readFile(__filename, say('r'));\nsetImmediate(say('i'));", "r|i",
     "readFile (line 1) makes 4 trips to the thread pool"},
    {"fs.readFile(__filename, say('r'));\nsetImmediate(say('i'));", "r|i", "possible on Node 26"},
    {"setTimeout(say('a'), 10);\nsetTimeout(say('b'), 5);", "a|b", "after a stall of 5 ms"},
    {"for (const name of 'ab') { const {port1} = new MessageChannel();\n"
     "port1.on('close', say(name)); port1.close(); }",
     "a|b", "report in reverse order"},
    {"process.on('uncaughtException', () => {});\n"
     "setImmediate(() => { process.nextTick(say('t')); throw 1; });\nsetImmediate(say('b'));",
     "t|b", "(line 2) throws, so Node skips the nextTick and promise queues this once"},
    // The immediate does run first. It is the flag that holds its line back, and no phase.
    {"let done; setTimeout(() => { log('t'); done = true; });\n"
     "(function poll() { done ? log('p') : setImmediate(poll); })();",
     "p|t", "does not get to print it until the setTimeout callback (line 1) has run"},
    // The trace leaves out most of the chain, and must not be read as if it had not.
    {"let n = 0; (function hop() { ++n < 500 ? process.nextTick(hop) : log('far'); "
     "})();\nprocess.nextTick(say('near'));",
     "far|near", "does not get to print it until"},
    {"log('m');\nconst timer = setTimeout(say('t'));\nclearTimeout(timer);", "m|t",
     "`t` is never printed: the setTimeout callback (line 2) is cleared by the main script"},
    {"log('m');\nsetTimeout(say('t'));\n(function spin() { process.nextTick(spin); })();", "m|t",
     "never gets its turn, because the process.nextTick callback (line 3) is queued again"},
    {"log('m');\nthrow new Error('boom');", "m", "The program crashes (quiz.js:2: Error: boom)"},
};

/* The misconceptions that are named, in their order. */
static const struct {
    const char *program, *answer, *ids;
} BELIEFS[] = {
    // A wrong rule about ticks and jobs yields this order too, but there are none.
    {"fs.readFile(__filename, () => { setTimeout(say('t')); setImmediate(say('i')); });", "t|i",
     "timeout-first-in-io;timeout-zero-sync;source-order;"},
    {"queueMicrotask(say('j')); setTimeout(say('t'));", "t|j",
     "timeout-before-microtasks;timeout-zero-sync;"},
    {"new Promise(say('e')); log('m');", "m|e", "executor-async;"},
    {"(async () => { await 0; log('a'); })(); log('m');", "a|m",
     "await-blocks-caller;source-order;"},
};

START_TEST(only_grounded_beliefs_are_named_and_the_most_specific_first) {
    g_autofree char *program = g_strconcat(PRELUDE, BELIEFS[_i].program, NULL);
    write_file("quiz.js", program);
    g_autoptr(Sample) sample = sample_open("quiz.js");
    g_autofree char *answer = answer_of(BELIEFS[_i].answer);
    g_autoptr(Grade) grade = sample_grade(sample, answer);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < grade->misconceptions->len; i++) {
        g_string_append_printf(ids, "%s;", ((const WhatIf *)grade->misconceptions->pdata[i])->id);
    }
    ck_assert_str_eq(ids->str, BELIEFS[_i].ids);
}
END_TEST

START_TEST(a_module_is_explained_as_one_whatever_its_name) {
    write_file("quiz.js", "import 'node:fs';\nprocess.nextTick(() => console.log('t'));\n"
                          "queueMicrotask(() => console.log('j'));");
    g_autoptr(Sample) sample = sample_open("quiz.js");
    g_autoptr(Grade) grade = sample_grade(sample, "t\nj");
    assert_contains(grade->feedback, "the top level of an ES module itself runs as a promise job");
}
END_TEST

START_TEST(the_real_cause_is_given) {
    g_autofree char *program = g_strconcat(PRELUDE, CAUSES[_i].program, NULL);
    write_file("quiz.js", program);
    g_autoptr(Sample) sample = sample_open("quiz.js");
    g_autofree char *answer = answer_of(CAUSES[_i].answer);
    g_autoptr(Grade) grade = sample_grade(sample, answer);
    assert_contains(grade->feedback, CAUSES[_i].feedback);
}
END_TEST
#endif

/* "`x` cannot come before `y`", with no "at this point", must hold for the whole key. */
static int check_claim(const Rubric *rubric, const char *feedback) {
    g_autoptr(GRegex) claim =
        g_regex_new("(?<!At this point )`([^`]+)` cannot come before `([^`]+)`", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(claim, feedback, 0);
    for (guint i = 0; g_strv_length(parts) > 2 && i < rubric->legal->len; i++) {
        char **line = ((Legal *)rubric->legal->pdata[i])->lines;
        while (*line && !g_str_equal(*line, parts[1])) {
            line++;
        }
        ck_assert_msg(!g_strv_contains((const char **)line, parts[2]), "false: %s", feedback);
    }
    return g_strv_length(parts) > 2;
}

/* A hint quotes two lines at most, and they are the student's own. */
static void check_hint(const Grade *grade) {
    ck_assert(!grade->comparisons && !grade->missed);
    g_auto(GStrv) parts = g_strsplit(grade->feedback, "`", -1);
    ck_assert_msg(g_strv_length(parts) <= 5, "%s", grade->feedback);
    for (guint i = 1; i < g_strv_length(parts); i += 2) {
        ck_assert_msg(g_strv_contains(grade->read_as->pdata[0], parts[i]), "%s", grade->feedback);
    }
}

static const char *const TWINS[] = {"every-queue", "ticks-and-jobs-nested", "read-races-timers",
                                    "close-phase", "interval-and-timeout",  "read-between-slices"};

START_TEST(claims_hold_and_hints_quote_only_the_student) {
    g_autofree char *path = g_strdup_printf(FIXTURES "/twins/%s.c", TWINS[_i]);
    g_autoptr(Sample) sample = sample_open(path);
    sample->settings->ask = ASK_ALL;
    const Rubric *rubric = sample_rubric(sample);
    g_autoptr(GRand) random = seeded_random(_i);
    int claims = 0;
    for (guint round = 0; round < 300; round++) {
        const Legal *legal = rubric->legal->pdata[round % rubric->legal->len];
        GPtrArray *lines = g_ptr_array_new();
        for (char **line = legal->lines; *line; line++) {
            g_ptr_array_add(lines, g_strdup(*line));
        }
        g_autofree char *moved =
            g_ptr_array_steal_index(lines, g_rand_int_range(random, 0, (int)lines->len));
        for (guint copies = round % 3; copies > 0; copies--) {
            g_ptr_array_insert(lines, g_rand_int_range(random, 0, (int)lines->len + 1),
                               g_strdup(moved));
        }
        g_auto(GStrv) order = lines_finish(lines);
        g_autofree char *answer = g_strjoinv("\n", order);
        g_autoptr(Grade) hint = sample_grade_at(sample, answer, FEEDBACK_HINT);
        ck_assert((hint->verdict == VERDICT_CORRECT) == !*hint->feedback);
        check_hint(hint);
        claims += check_claim(rubric, hint->feedback);
    }
    ck_assert_int_gt(claims, 0);
}
END_TEST

void add_tests(TCase *tests) {
#if LOOPGRADE_JAVASCRIPT
    tcase_add_loop_test(tests, the_real_cause_is_given, 0, G_N_ELEMENTS(CAUSES));
    tcase_add_loop_test(tests, only_grounded_beliefs_are_named_and_the_most_specific_first, 0,
                        G_N_ELEMENTS(BELIEFS));
    tcase_add_test(tests, a_module_is_explained_as_one_whatever_its_name);
#endif
    tcase_add_loop_test(tests, claims_hold_and_hints_quote_only_the_student, 0,
                        G_N_ELEMENTS(TWINS));
}
