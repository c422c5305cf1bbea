#include "support/support.h"

#include "pages/course.h"

START_TEST(shows_each_callback_with_its_phase_source_queues_and_output) {
    write_course();
    g_autoptr(Result) result = loopgrade("explain", "exercises/queues");
    assert_status(result, 0);
    assert_in_order(result->out, "Before the loop", "1. main script", "prints   alpha",
                    "nextTick    line 5 `bravo`", "promises    line 4 `charlie`",
                    "timers      line 3 (1 ms) `delta`", "2. process.nextTick, line 5",
                    "next_tick(say, \"bravo\")", "prints   bravo", "waiting  promises",
                    "3. promise job (queueMicrotask), line 4", "timers phase",
                    "4. setTimeout (1 ms), line 3", "prints   delta", "waiting  nothing",
                    "exit code 0", QUEUES_EXPLANATION);
    assert_lacks(result->out, "race");
    assert_lacks(result->out, "\033");
}
END_TEST

START_TEST(says_what_decides_a_race) {
    write_course();
    g_autoptr(Result) first = loopgrade("explain", "exercises/race");
    assert_in_order(first->out, "order 1 of 2", "race     ", "`foxtrot`", "prints   echo",
                    "prints   foxtrot");
    g_autoptr(Result) second = loopgrade("explain", "exercises/race", "--order", "2");
    assert_in_order(second->out, "order 2 of 2", "check phase", "race     ", "prints   foxtrot",
                    "prints   echo");
    g_autoptr(Result) third = loopgrade("explain", "exercises/race", "--order", "3");
    assert_status(third, 2);
    assert_contains(third->err, "from 1 to 2");
}
END_TEST

START_TEST(follows_a_replay_string) {
    write_course();
    g_autoptr(Result) key = loopgrade("run", "exercises/race", "--runs", "0", "--json");
    g_autoptr(cJSON) json = parse_json(key->out);
    const char *replay = json_string(cJSON_GetArrayItem(json_field(json, "orders"), 1), "replay");
    g_autoptr(Result) result = loopgrade("explain", "exercises/race", "--replay", replay);
    assert_in_order(result->out, "order 2 of 2", "prints   foxtrot", "prints   echo");
}
END_TEST

static const char *const WAYS_TO_PREDICT[] = {
    "\"$0\" explain exercises/queues guess.txt",
    "\"$0\" explain exercises/queues - <guess.txt",
    "cat guess.txt | \"$0\" explain exercises/queues /dev/stdin",
    "ln -s guess.txt link.txt && \"$0\" explain exercises/queues link.txt",
    "\"$0\" explain exercises/queues student",
    "\"$0\" explain exercises/queues student/answers.txt",
    "\"$0\" explain exercises/queues - <student/answers.txt",
};

START_TEST(shows_where_and_why_a_prediction_goes_wrong) {
    write_course();
    write_file("guess.txt", "\xEF\xBB\xBF" QUEUES_JOB_FIRST);
    write_file("student/answers.txt", "## queues\n" QUEUES_JOB_FIRST "## race\necho\nfoxtrot\n");
    g_autoptr(Result) result = run("sh", "-c", WAYS_TO_PREDICT[_i], LOOPGRADE_PROGRAM);
    assert_status(result, 0);
    assert_in_order(result->out, "prints   bravo", "MISTAKE  The prediction has `charlie`",
                    "3. promise job (queueMicrotask)", "partial: 0.33 of 1", "✗    2  charlie",
                    "bravo", "nextTick");
}
END_TEST

START_TEST(walks_through_the_order_that_was_predicted) {
    write_course();
    write_file("guess.txt", "foxtrot\necho\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/race/exercise.c", "guess.txt");
    assert_in_order(result->out, "order 2 of 2", "correct: 1 of 1");
    assert_lacks(result->out, "MISTAKE");
}
END_TEST

START_TEST(walks_through_a_missed_order_whose_lines_are_indented) {
    write_exercise("race", "void exercise(void) {\n"
                           "    set_timeout(say, \" a\", 0);\n"
                           "    set_immediate(say, \" b\");\n"
                           "}\n");
    write_file("exercises/race/exercise.json", "{\"ask\": \"all\"}");
    write_file("guess.txt", _i == 0 ? "a\nb\n" : "b\na\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/race", "guess.txt");
    assert_contains(result->out, _i == 0 ? "order 2 of 2" : "order 1 of 2");
    assert_in_order(result->out, "2. set", "MISTAKE  The answer lacks the order", "3. set");
}
END_TEST

/* To an answer these are no line, no line, and two lines. */
static const char *const ODD_LINES[][2] = {{"\\v", ""}, {"\\u200B", ""}, {"x\\ry", "x\ny\n"}};

START_TEST(counts_lines_as_an_answer_does) {
    g_autofree char *source = g_strdup_printf("void exercise(void) {\n"
                                              "    console_log(\"%s\");\n"
                                              "    next_tick(say, \"one\");\n"
                                              "    next_tick(say, \"two\");\n"
                                              "    next_tick(say, \"three\");\n"
                                              "}\n",
                                              ODD_LINES[_i][0]);
    g_autofree char *guess = g_strconcat(ODD_LINES[_i][1], "one\nthree\ntwo\n", NULL);
    write_exercise("odd", source);
    write_file("guess.txt", guess);
    g_autoptr(Result) result = loopgrade("explain", "exercises/odd", "guess.txt");
    assert_in_order(result->out, "prints   two", "MISTAKE", "prints   three");
}
END_TEST

START_TEST(marks_a_wrong_ending_after_the_last_step) {
    write_exercise("starved", "static void again(void *arg) { next_tick(again, arg); }\n"
                              "void exercise(void) {\n"
                              "    set_timeout(say, \"late\", 0);\n"
                              "    console_log(\"start\\n\");\n"
                              "    again(NULL);\n"
                              "}\n");
    write_file("guess.txt", "start\nlate\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/starved", "guess.txt");
    assert_in_order(result->out, "The program never ends", "MISTAKE", "`late`");
    ck_assert_uint_lt(strlen(result->out), 6000);
}
END_TEST

START_TEST(folds_a_long_run_except_around_the_mistake) {
    write_exercise("long", "static int count;\n"
                           "static void again(void *arg) {\n"
                           "    console_log(\"n%d\", ++count);\n"
                           "    if (count < 150) next_tick(again, arg);\n"
                           "}\n"
                           "void exercise(void) { again(NULL); }\n");
    g_autoptr(GString) guess = g_string_new(NULL);
    for (int i = 1; i <= 150; i++) {
        g_string_append_printf(guess, "n%d\n", i == 80 ? 81 : i == 81 ? 80 : i);
    }
    write_file("guess.txt", guess->str);
    g_autoptr(Result) folded = loopgrade("explain", "exercises/long", "guess.txt");
    assert_in_order(folded->out, "53 steps left out, printing 53 lines", "80. process.nextTick",
                    "prints   n80", "MISTAKE", "left out", "prints   n150", "✗   80  n81");
    g_autoptr(Result) whole = loopgrade("explain", "exercises/long", "--all-steps");
    assert_contains(whole->out, "prints   n50\n");
    assert_lacks(whole->out, "left out");
}
END_TEST

START_TEST(a_gap_in_a_long_run_shows_no_phantom_callback) {
    write_exercise("chain", "static int hops;\n"
                            "static void hop(void *arg) {\n"
                            "    if (++hops < 300) set_immediate(hop, arg); else say(arg);\n"
                            "}\n"
                            "void exercise(void) { hop(\"far\"); }\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/chain");
    assert_in_order(result->out, "immediates  line 4\n", "steps left out", "prints   far");
    assert_lacks(result->out, "line 4, line 4");
    assert_lacks(result->out, "clears");
}
END_TEST

static const struct {
    const char *calls;
    bool matters;
} LAGS[] = {
    {"set_timeout(say, \"a\", 100); set_timeout(say, \"b\", 10);", false},
    {"set_timeout(say, \"a\", 0); set_immediate(say, \"b\");", false}, // a race at any lag
    {"set_timeout(say, \"a\", 10); set_timeout(say, \"b\", 5);", true},
    {"set_timeout(say, \"a\", 3); set_timeout(say, \"b\", 1);", true},
    {"set_timeout(say, \"a\", 3); set_immediate(say, \"b\");", true},
};

START_TEST(mentions_the_lag_only_where_it_matters) {
    g_autofree char *code = g_strdup_printf("void exercise(void) { %s }\n", LAGS[_i].calls);
    write_exercise("it", code);
    g_autoptr(Result) result = loopgrade("explain", "exercises/it");
    assert_contains(result->out, LAGS[_i].matters ? "Node 24, a lag of 3 ms. " : "Node 24. ");
}
END_TEST

START_TEST(shows_what_is_cleared_and_what_never_runs) {
    write_exercise("cut", "void exercise(void) {\n"
                          "    clear_timeout(set_timeout(say, \"a\", 5));\n"
                          "    set_immediate(say, \"b\");\n"
                          "    process_exit(3);\n"
                          "}\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/cut");
    assert_in_order(result->out, "clears   line 3 (5 ms)", "immediates  line 4",
                    "exit code 3. What is still waiting never runs.");
}
END_TEST

START_TEST(text_stays_text) {
    write_exercise("loud", "void exercise(void) { console_log(\"\033[2Ja\\nb\"); }\n");
    write_file("guess.txt", "b\n\033[31mc\n");
    g_autoptr(Result) result = loopgrade("explain", "exercises/loud", "guess.txt");
    assert_contains(result->out, "prints   \\x1b[2Ja");
    assert_lacks(result->out, "\033");
}
END_TEST

START_TEST(refuses_a_prediction_that_is_not_there) {
    write_course();
    write_file("answers.txt", "## race\necho\nfoxtrot\n");
    write_file("race.txt", "echo\nfoxtrot\n");
    const char *path = (const char *[]){"absent.txt", "answers.txt", "race.txt"}[_i];
    g_autoptr(Result) result = loopgrade("explain", "exercises/queues", path);
    assert_status(result, 2);
    assert_contains(result->err, path);
    ck_assert_str_eq(result->out, "");
}
END_TEST

#if LOOPGRADE_JAVASCRIPT
START_TEST(tells_why_a_job_overtakes_a_tick) {
    write_file("a.mjs", "process.nextTick(() => console.log('tick'));\n"
                        "queueMicrotask(() => console.log('job'));\n"
                        "setTimeout(() => { throw new Error('boom'); }, 5);\n");
    g_autoptr(Result) result = loopgrade("explain", "a.mjs");
    assert_in_order(result->out, "An ES module runs inside a promise job", "prints   job",
                    "prints   tick", "throws", "The program crashes", "boom");
}
END_TEST

START_TEST(tells_of_a_server_in_the_words_of_its_program) {
    write_file(
        "a.js",
        "const http = require('http');\n"
        "const server = http.createServer((request, response) => response.end());\n"
        "server.listen(0, '127.0.0.1', () => {\n"
        "  const { port } = server.address();\n"
        "  http.get({ host: '127.0.0.1', port }, response => response.resume().on('end', () => {\n"
        "    console.log('port', port);\n"
        "    server.close();\n"
        "  }));\n"
        "});\n");
    g_autoptr(Result) result = loopgrade("explain", "a.js");
    assert_in_order(result->out, "listening event, on a tick", ". request", ". response",
                    "end event, on a tick", "prints   port …");
    assert_lacks(result->out, "process.nextTick");
    assert_lacks(result->out, "5000 ms");
    assert_lacks(result->out, "another run");
}
END_TEST

START_TEST(tells_that_a_call_waits_for_a_thread) {
    write_file("a.js", "process.env.UV_THREADPOOL_SIZE = 2;\n"
                       "for (const n of [1, 2]) require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha1', "
                       "() => console.log(n));\n"
                       "require('fs').stat('.', () => console.log('stat'));\n");
    write_file("guess.txt", "stat\n1\n2\n");
    g_autoptr(Result) result = loopgrade("explain", "a.js", "guess.txt");
    assert_in_order(result->out, "cannot come yet", "stat (line 3)", "taken");
}
END_TEST
#endif

void add_tests(TCase *tests) {
    tcase_add_test(tests, shows_each_callback_with_its_phase_source_queues_and_output);
    tcase_add_test(tests, says_what_decides_a_race);
    tcase_add_test(tests, follows_a_replay_string);
    tcase_add_loop_test(tests, shows_where_and_why_a_prediction_goes_wrong, 0,
                        G_N_ELEMENTS(WAYS_TO_PREDICT));
    tcase_add_test(tests, walks_through_the_order_that_was_predicted);
    tcase_add_loop_test(tests, walks_through_a_missed_order_whose_lines_are_indented, 0, 2);
    tcase_add_loop_test(tests, counts_lines_as_an_answer_does, 0, G_N_ELEMENTS(ODD_LINES));
    tcase_add_test(tests, marks_a_wrong_ending_after_the_last_step);
    tcase_add_test(tests, folds_a_long_run_except_around_the_mistake);
    tcase_add_test(tests, shows_what_is_cleared_and_what_never_runs);
    tcase_add_test(tests, a_gap_in_a_long_run_shows_no_phantom_callback);
    tcase_add_loop_test(tests, mentions_the_lag_only_where_it_matters, 0, G_N_ELEMENTS(LAGS));
    tcase_add_test(tests, text_stays_text);
    tcase_add_loop_test(tests, refuses_a_prediction_that_is_not_there, 0, 3);
#if LOOPGRADE_JAVASCRIPT
    tcase_add_test(tests, tells_why_a_job_overtakes_a_tick);
    tcase_add_test(tests, tells_of_a_server_in_the_words_of_its_program);
    tcase_add_test(tests, tells_that_a_call_waits_for_a_thread);
#endif
}
