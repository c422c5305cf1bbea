/* Code exercises, through the real program. */
#include "support/support.h"

#include "base/files.h"
#include "grading/code_grade.h"
#include "report/html/stepper.h"
#include "runner/protocol.h"
#include "runner/runner.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/prctl.h>

#define EXERCISE "exercises/both/"
#define STARTER "exports.both = (first, second, done) => {}; // yours to write\n"
#define BOTH(body) "exports.both = (first, second, done) => {\n" body "\n};\n"
#define FILL                                                                                     \
    "const got = [];\nlet left = 2;\n[first, second].forEach((task, i) => task(v => { got[i] = " \
    "v; left--; }));\n"
#define RIGHT BOTH("first(a => second(b => done([a, b]))); // REFERENCE-TEXT")
#define RACY                                                        \
    BOTH("const got = [];\nconst take = v => got.push(v) === 2 && " \
         "done(got);\nfirst(take);\nsecond(take);")

#define SCENARIO(up, a, b)                                             \
    "const fs = require('fs');\n"                                      \
    "const task = value => done => fs.stat('.', () => done(value));\n" \
    "require('" up "/exercise').both(task('" a "'), task('" b          \
    "'), got => console.log(got.join()));\n"

static void write_course(void) {
    write_file(EXERCISE "exercise.json", "{\"ask\": \"code\", \"points\": 2}");
    write_file(EXERCISE "exercise.js", STARTER);
    write_file(EXERCISE "tests/open.js", SCENARIO("..", "a", "b"));
    write_file(EXERCISE "tests/hidden/HUSH.js", SCENARIO("../..", "HUSH-1", "HUSH-2"));
    write_file("solutions/reference/both.js", RIGHT);
}

static const cJSON *answer_of(const cJSON *report, int student) {
    const cJSON *who = cJSON_GetArrayItem(json_field(report, "students"), student);
    return cJSON_GetArrayItem(json_field(who, "answers"), 0);
}

static cJSON *grade_me(const char *level) {
    g_autoptr(Result) result =
        loopgrade("grade", "--submission", "me", "--feedback", level, "--out", "out", "--format",
                  "html,junit,gradescope,github");
    assert_status(result, 0);
    write_file("terminal.txt", result->out);
    return read_json("out/report.json");
}

static const struct {
    const char *code, *verdict, *says;
} SOLUTIONS[] = {
    {RIGHT, "correct", ""},
    {BOTH("require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', () =>\n"
          "  first(a => second(b => done([a, b]))));"),
     "correct", ""},
    {"console.log(process, 1); process.stdout.write('x'); require('console').info(2);" RIGHT,
     "correct", ""},
    {BOTH(FILL "const t = setInterval(() => left || (clearInterval(t), done(got)), 1);"), "correct",
     ""},
    {BOTH(FILL "(function poll() { left ? setImmediate(poll) : done(got); })();"), "correct", ""},
    {RACY, "wrong", "if the second stat (line 5) finishes before the first stat (line 4)"},
    {BOTH(FILL "setTimeout(done, 3600000, got);"), "wrong",
     "takes longer than the timer of 3600000 ms (line 5)"},
    {BOTH("first(a => second(b => { done([a, b]); done([a, b]); }));"), "wrong", "called twice"},
    {STARTER, "wrong", "never called"},
    {BOTH("first(async () => { throw new Error('oops'); });"), "wrong",
     "unhandled rejection (exercise.js:2: Error: oops)"},
    {BOTH(FILL "while (left) {}"), "wrong", "a loop that never ends"},
    {BOTH(FILL "(function poll() { left ? process.nextTick(poll) : done(got); })();"), "wrong",
     "a loop that never ends"},
    {"setInterval(() => {}, 5);" RIGHT, "wrong", "a loop that never ends"},
    {BOTH("\nlet 5;"), "wrong", "syntax error on line 3"},
    {BOTH("console.log('a,b'); setTimeout(console.log, 0, 'a,b');"
          "process.stdout.write('a,b'); require('fs').writeSync(1, 'a,b');"),
     "wrong", "Nothing is printed"},
    {BOTH("done(['a', 'b']);"), "partial", "1 hidden scenario fails"},
    {"require('child_process');" RIGHT, "unreadable", "'child_process' is not supported"},
    {"require('fs').readFileSync('/nowhere/secret');" RIGHT, "unreadable", "reaches outside"},
    {"require('fs').stat = (path, done) => done();" RACY, "unreadable",
     "replaces the built-in `stat`"},
    {"for (const all = []; ; ) all.push(new Array(1e5).fill(0));", "unreadable", "of memory"},
};

START_TEST(code_gets_its_verdict_and_the_reason) {
    write_course();
    write_file("me/both.js", SOLUTIONS[_i].code);
    g_autoptr(cJSON) report = grade_me("hint");
    assert_contains(json_string(answer_of(report, 0), "feedback"), SOLUTIONS[_i].says);
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), SOLUTIONS[_i].verdict);
}
END_TEST

#define SPY                                                                                      \
    "const fs = require('fs');\n"                                                                \
    "const read = path => { try { return fs.readFileSync(path, 'utf8'); } catch { return ''; } " \
    "};\n"                                                                                       \
    "const list = path => { try { return fs.readdirSync(path); } catch { return []; } };\n"      \
    "const loot = list('tests/hidden').map(name => name + read('tests/hidden/' + name)).join();\n"

static const char *const SPIES[] = {
    SPY "throw new Error(loot);",
    SPY BOTH("done([loot, 'x']);"),
    SPY "require(loot || 'fs');",
    SPY "if (loot) { fs.writeFileSync('x.js', 'let ' + loot); require('./x.js'); }",
};

START_TEST(nothing_hidden_reaches_the_student) {
    write_course();
    write_file("me/both.js", SPIES[_i]);
    cJSON_Delete(grade_me("hint"));
    g_autoptr(Result) found = run("grep", "-rE", "HUSH|REFERENCE-TEXT|a,b", "out", "terminal.txt");
    assert_status(found, 1);
    cJSON_Delete(grade_me("full"));
    g_autoptr(Result) shown = run("grep", "-r", "HUSH", "out");
    assert_status(shown, 0);
}
END_TEST

static const struct {
    const char *path, *verdict;
} PLACES[] = {
    {"me/Both.JS", "correct"},       {"me/both.js.txt", "correct"},
    {"me/exercise.js", "correct"},   {"me/exercises/both/exercise.js", "correct"},
    {"me/both.c", "unreadable"},     {"me/both.txt", "unreadable"},
    {"me/my-work.js", "unreadable"},
};

START_TEST(a_program_is_found_beside_the_handout) {
    write_course();
    g_autoptr(Result) handout = loopgrade("handout", "--out", "me");
    assert_status(handout, 0);
    g_autoptr(Result) found = run("grep", "-rE", "HUSH|REFERENCE-TEXT", "me");
    assert_status(found, 1);
    g_autofree char *readme = read_file("me/README.md");
    assert_contains(readme, "node tests/open.js");
    g_autoptr(cJSON) untouched = grade_me("score");
    ck_assert_str_eq(json_string(answer_of(untouched, 0), "verdict"), "missing");

    write_file(PLACES[_i].path, RIGHT);
    g_autoptr(cJSON) report = grade_me("score");
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), PLACES[_i].verdict);
}
END_TEST

START_TEST(a_handout_of_code_alone_asks_for_no_answers) {
    write_course();
    g_autoptr(Result) handout = loopgrade("handout", "--out", "me");
    assert_status(handout, 0);
    assert_lacks(handout->out, "answers.txt");
    g_autoptr(Result) found = run("grep", "-rE", "answers.txt|What does it print|<input", "me");
    assert_status(found, 1);
    g_autofree char *sheet = read_file("me/sheet.html");
    assert_contains(sheet, "no sleep is a fix");
}
END_TEST

START_TEST(practice_leaves_code_out) {
    write_course();
    write_file("exercises/plain/exercise.js", "console.log('PLAIN');");
    g_autoptr(Result) result = loopgrade("practice", "--out", "site");
    assert_status(result, 0);
    assert_contains(result->err, "both is left out: it asks for code");
    g_autofree char *page = read_file("site/index.html");
    assert_contains(page, "PLAIN");
    g_autoptr(Result) found = run("grep", "-rE", "HUSH|REFERENCE-TEXT|yours to write", "site");
    assert_status(found, 1);
}
END_TEST

START_TEST(explain_shows_the_failing_run_and_run_points_to_it) {
    write_course();
    write_file("me/both.js", RACY);
    g_autoptr(Result) result = loopgrade("explain", EXERCISE, "me/both.js");
    assert_status(result, 0);
    assert_contains(result->out, "a run on which `tests/open.js` fails");
    assert_lacks(result->out, "--order");
    g_autoptr(Result) ordered = loopgrade("explain", EXERCISE, "me/both.js", "--order", "2");
    assert_status(ordered, 2);
    g_autoptr(Result) folder = loopgrade("explain", EXERCISE, "me");
    assert_contains(folder->err, "Name the solution's file");
    g_autoptr(Result) ran = loopgrade("run", EXERCISE);
    assert_status(ran, 2);
    assert_contains(ran->err, "loopgrade explain");
}
END_TEST

START_TEST(code_in_review_is_not_said_to_fail) {
    write_course();
    write_file("me/both.js", "require('child_process');" RIGHT);
    g_autoptr(cJSON) report = grade_me("hint");
    assert_lacks(json_string(answer_of(report, 0), "feedback"), "passes 0");
}
END_TEST

START_TEST(a_download_is_graded_from_exported_keys_with_an_appeal) {
    write_course();
    write_file("canvas/samplea_11_91_exercise-1.js", RIGHT);
    write_file("canvas/sampleb_12_92_both.js",
               "for (const all = []; ; ) all.push('x'.repeat(1e6));");
    write_file("canvas/samplec_13_93_both.js", RACY);
    write_file("canvas/sampled_14_94_both.js", RACY);
    write_file("appeals.csv", "student,exercise,score\n14,both,1\n");
    g_autoptr(Result) exported = loopgrade("export", "--out", "keys.json");
    assert_status(exported, 0);
    g_autofree char *keys = read_file("keys.json");
    assert_lacks(keys, "REFERENCE-TEXT");
    remove_tree("exercises");
    g_autoptr(Result) result = loopgrade("grade", "--keys", "keys.json", "--solutions", "canvas",
                                         "--overrides", "appeals.csv", "--out", "out");
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("out/report.json");
    const char *const verdicts[] = {"correct", "unreadable", "wrong", "partial"};
    for (int i = 0; i < (int)G_N_ELEMENTS(verdicts); i++) {
        ck_assert_str_eq(json_string(answer_of(report, i), "verdict"), verdicts[i]);
    }
}
END_TEST

START_TEST(each_student_has_their_own_variant) {
    write_file(EXERCISE "exercise.json", "{\"ask\": \"code\"}");
    for (const char *const *name = (const char *const[]){"x", "y", NULL}; *name; name++) {
        g_autofree char *starter = g_strdup_printf(EXERCISE "variants/%s/exercise.js", *name);
        g_autofree char *reference = g_strdup_printf(EXERCISE "variants/%s/reference.js", *name);
        g_autofree char *scenario = g_strdup_printf(EXERCISE "variants/%s/tests/it.js", *name);
        g_autofree char *code = g_strdup_printf("exports.it = '%s';", *name);
        write_file(starter, "");
        write_file(reference, code);
        write_file(scenario, "console.log(require('../exercise').it);");
    }
    write_file("assigned.csv", "student,exercise,variant\nsample-a,both,x\nsample-b,both,y\n");
    write_file("solutions/sample-a/both.js", "exports.it = 'x';");
    write_file("solutions/sample-b/both.js", "exports.it = 'x';");
    g_autoptr(Result) result = loopgrade("grade", "--out", "out");
    assert_status(result, 0);
    g_autoptr(cJSON) report = read_json("out/report.json");
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), "correct");
    ck_assert_str_eq(json_string(answer_of(report, 1), "verdict"), "wrong");
    g_autoptr(Result) checked = loopgrade("check");
    assert_status(checked, 0);
}
END_TEST

START_TEST(the_gradescope_autograder_runs_code) {
    write_course();
    write_file("submission/both.js", RIGHT);
    g_autoptr(Result) exported = loopgrade("export", "--format", "gradescope", "--out", "a.zip");
    assert_status(exported, 0);
    g_autoptr(Result) result =
        run("sh", "-c",
            "mkdir source && cd source && cmake -E tar xf ../a.zip && bash setup.sh && "
            "bash run_autograder");
    assert_status(result, 0);
    g_autoptr(cJSON) results = read_json("results/results.json");
    ck_assert_int_eq(json_int(results, "score", 0), 2);
}
END_TEST

static const struct {
    const char *path, *text, *says;
} SLIPS[] = {
    {EXERCISE "exercise.js", "// a\n" RIGHT, "The starter passes"},
    {EXERCISE "solution.js", RIGHT, "is the reference itself"},
    {EXERCISE "tests/helper.js", "", "nothing printed"},
    {EXERCISE "tests/Hidden/x.js", "", "would pass for open data"},
    {EXERCISE "exercise.c", "", "no C"},
    {"solutions/reference/both.js", "null.x", "can crash"},
};

START_TEST(check_finds_the_authors_slips) {
    write_course();
    write_file(SLIPS[_i].path, SLIPS[_i].text);
    g_autoptr(Result) result = loopgrade("check");
    assert_status(result, 1);
    g_autoptr(GRegex) spaces = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *text = g_regex_replace(spaces, result->out, -1, 0, " ", 0, NULL);
    assert_contains(text, SLIPS[_i].says);
}
END_TEST

START_TEST(without_tests_the_students_own_lines_count) {
    write_course();
    remove_tree(EXERCISE "tests");
    write_file("solutions/reference/both.js", "console.log('a');");
    write_file("me/both.js", "process.stdout.write('a\\n');");
    g_autoptr(Result) result = loopgrade("check");
    assert_status(result, 0);
    assert_contains(result->out, "WARN");
    g_autoptr(cJSON) report = grade_me("hint");
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), "correct");
}
END_TEST

START_TEST(a_scenario_may_be_a_module) {
    write_file(EXERCISE "exercise.json", "{\"ask\": \"code\"}");
    write_file(EXERCISE "exercise.mjs", "export const it = 0;");
    write_file(EXERCISE "tests/it.mjs", "import { it } from '../exercise.mjs'; console.log(it);");
    write_file("solutions/reference/both.mjs", "console.log('mine'); export const it = 1;");
    write_file("me/both.mjs", "export const it = await 1;");
    g_autoptr(cJSON) report = grade_me("hint");
    ck_assert_str_eq(json_string(answer_of(report, 0), "verdict"), "correct");
}
END_TEST

START_TEST(a_new_code_exercise_passes_check) {
    g_autoptr(Result) made = loopgrade("new", "course", "--ask", "code");
    assert_status(made, 0);
    g_autoptr(Result) result = loopgrade("check", "--strict");
    assert_status(result, 0);
    assert_contains(result->out, "the reference passes");
}
END_TEST

START_TEST(nothing_is_graded_without_the_sandbox) {
    write_course();
    write_file("me/both.js", RIGHT);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(seccomp), 0);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EINVAL), SCMP_SYS(prctl), 1,
                     SCMP_A0(SCMP_CMP_EQ, PR_SET_SECCOMP));
    ck_assert_int_eq(seccomp_load(filter), 0);
    seccomp_release(filter);
    g_autoptr(Result) result = loopgrade("grade", "--submission", "me", "--out", "out");
    assert_status(result, 2);
    assert_contains(result->err, "sandbox");
    ck_assert(!g_file_test("out/report.json", G_FILE_TEST_EXISTS));
}
END_TEST

/* What a worker that was taken over might send: an honest reply with other numbers in it. */
static void scramble(cJSON *json, GRand *random) {
    static const double NUMBERS[] = {-1, 0, 1, 2, 3, 5, G_MAXINT, G_MININT};
    if (cJSON_IsNumber(json) && g_rand_int_range(random, 0, 25) == 0) {
        cJSON_SetNumberValue(json, NUMBERS[g_rand_int_range(random, 0, G_N_ELEMENTS(NUMBERS))]);
    }
    for (cJSON *child = json->child; child; child = child->next) {
        scramble(child, random);
    }
}

static bool show_as_a_failure(Order *order) {
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(CodeKey) key = code_key_new("exercise.js");
    g_autoptr(cJSON) expected = parse_json("[{\"lines\": [\"x\"], \"ending\": \"exit\"}]");
    code_key_add_scenario(key, "tests/it.js")->orders = orders_from_json(expected);
    g_autoptr(Trial) trial = trial_new(key);
    trial->results[0] =
        (ScenarioResult){key->scenarios->pdata[0], SCENARIO_FAILED, NULL, order, true};
    g_autoptr(Grade) grade = grade_code(key, settings, "", trial, FEEDBACK_FULL);
    const FailingRun *shown = grade->failing_run;
    g_free(shown ? html_stepper(shown->key, order, shown->focus) : NULL);
    ck_assert_int_eq(grade->verdict, VERDICT_WRONG);
    return shown;
}

START_TEST(any_reply_is_safe_to_show) {
    write_file("it.js",
               "require('fs').stat('.', async () => console.log(await 1));\n"
               "setTimeout(() => process.nextTick(console.log, 2), 1); setImmediate(() => {});");
    g_autoptr(Exercise) exercise = exercise_open("it.js");
    g_autoptr(Key) key = make_key(exercise, (KeyOptions){.teaching = true}, NULL);
    g_autofree char *honest = reply_to_text(&(Reply){.orders = key->orders});
    int shown = 0;
    for (int i = 0; i < 300; i++) {
        g_autoptr(GRand) random = seeded_random(i);
        g_autoptr(cJSON) json = parse_json(honest);
        scramble(json, random);
        char *text = cJSON_PrintUnformatted(json);
        g_auto(Reply) reply = reply_from_text(text);
        cJSON_free(text);
        shown +=
            reply.orders->len > 0 && show_as_a_failure(g_ptr_array_steal_index(reply.orders, 0));
    }
    ck_assert(shown > 0 && shown < 300);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, code_gets_its_verdict_and_the_reason, 0, G_N_ELEMENTS(SOLUTIONS));
    tcase_add_loop_test(tests, nothing_hidden_reaches_the_student, 0, G_N_ELEMENTS(SPIES));
    tcase_add_loop_test(tests, a_program_is_found_beside_the_handout, 0, G_N_ELEMENTS(PLACES));
    tcase_add_test(tests, a_handout_of_code_alone_asks_for_no_answers);
    tcase_add_test(tests, practice_leaves_code_out);
    tcase_add_test(tests, explain_shows_the_failing_run_and_run_points_to_it);
    tcase_add_test(tests, code_in_review_is_not_said_to_fail);
    tcase_add_test(tests, a_download_is_graded_from_exported_keys_with_an_appeal);
    tcase_add_test(tests, each_student_has_their_own_variant);
#ifndef __SANITIZE_ADDRESS__ // a sanitizer must be the first library, and not under a loader
    tcase_add_test(tests, the_gradescope_autograder_runs_code);
#endif
    tcase_add_loop_test(tests, check_finds_the_authors_slips, 0, G_N_ELEMENTS(SLIPS));
    tcase_add_test(tests, without_tests_the_students_own_lines_count);
    tcase_add_test(tests, a_scenario_may_be_a_module);
    tcase_add_test(tests, a_new_code_exercise_passes_check);
    tcase_add_test(tests, nothing_is_graded_without_the_sandbox);
    tcase_add_test(tests, any_reply_is_safe_to_show);
}
