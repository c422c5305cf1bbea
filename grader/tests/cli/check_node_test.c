/* `check --node`, against scripts that stand in for Node and against the real one. */
#include "support/support.h"

#include "cli/programs.h"
#include "cli/unwrapped.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define check_on(node, runs) \
    unwrapped(loopgrade("check", "--runs=0", "--node", node, "--node-runs", runs))

static void write_twins(const char *c, const char *javascript) {
    write_file("exercises/a/exercise.c", c);
    write_file("exercises/a/exercise.js", javascript);
}

/* `body` is shell. It finds the test's folder in $HERE. */
static void write_fake_node(int version, const char *body) {
    g_autofree char *script = g_strdup_printf("#!/bin/sh\nHERE=$(dirname \"$0\")\n"
                                              "[ \"$1\" != --version ] || exec echo v%d.1.0\n%s\n",
                                              version, body);
    write_file("fake", script);
    ck_assert_int_eq(chmod("fake", 0755), 0);
}

static const struct {
    const char *body, *message;
} MISDEEDS[] = {
    {"echo later; echo now", "Node 24: it printed an order that the key lacks: later now"},
    {"echo now; echo later; exit 3", "now later (exit status 3)"},
    {"echo now; echo later; printf '\\nNode.js v24.1.0\\n' >&2; exit 1", "now later (crashes)"},
    {"kill -KILL $$", "died of a signal"},
    {"exec yes", "printed more than the limit"},
    {"echo now; echo later; echo >>\"$HERE/count\"; [ $(wc -l <\"$HERE/count\") = 3 ] && echo "
     "rare; :",
     "now later rare"},
};

START_TEST(an_order_outside_the_key_fails) {
    write_twins(FIXED_C, FIXED_JS);
    write_fake_node(24, MISDEEDS[_i].body);
    g_autoptr(Result) result = check_on("./fake", "4");
    assert_status(result, 1);
    assert_contains(result->out, MISDEEDS[_i].message);
}
END_TEST

START_TEST(the_key_is_that_of_the_nodes_version) {
    write_twins(READ_AGAINST_IMMEDIATE_C, READ_AGAINST_IMMEDIATE_JS);
    write_fake_node(_i == 0 ? 26 : 20, "echo read; echo immediate");
    g_autoptr(Result) result = check_on("./fake", "1");
    assert_status(result, _i);
}
END_TEST

START_TEST(a_node_that_was_asked_for_must_be_usable) {
    static const char *const CASES[][2] = {{"./fake", "is Node 18"},
                                           {"./absent", "there is no program ./absent"},
                                           {"true", "is not Node"}};
    write_twins(FIXED_C, FIXED_JS);
    write_fake_node(18, "");
    g_autoptr(Result) result = check_on(CASES[_i][0], "1");
    assert_status(result, 2);
    assert_contains(result->err, CASES[_i][1]);
}
END_TEST

static const struct {
    int version;
    const char *body, *flag, *message;
    int status;
} ON_THE_PATH[] = {
    {22, "echo now; echo later", "--strict", "node) ran 1 exercise.", 0},
    {22, "echo later; echo now", "--quiet", "printed an order that the key lacks", 1},
    {22, "echo later; echo now", "--node-runs=0", "Real Node was not used: --node-runs is 0", 0},
    {18, "", "--strict", "is Node 18", 0},
};

START_TEST(the_node_on_the_path_is_used_unasked) {
    write_twins(FIXED_C, FIXED_JS);
    write_fake_node(ON_THE_PATH[_i].version, ON_THE_PATH[_i].body);
    ck_assert_int_eq(rename("fake", "node"), 0);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_strconcat(here, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    g_autoptr(Result) result = unwrapped(loopgrade("check", "--runs=0", ON_THE_PATH[_i].flag));
    assert_status(result, ON_THE_PATH[_i].status);
    assert_contains(result->out, ON_THE_PATH[_i].message);
}
END_TEST

/* Each stand-in is slow enough for the stall to fit into its run. */
START_TEST(a_stall_is_set_aside) {
    write_twins(FRAGILE_C,
                "setTimeout(console.log, 10, 'ten');\nsetTimeout(console.log, 5, 'five');");
    write_fake_node(24, "[ -e \"$HERE/once\" ] && exec printf 'five\\nten\\n'\n"
                        ": >\"$HERE/once\"; sleep 0.02; echo ten; echo five");
    g_autoptr(Result) result = check_on("./fake", "1");
    assert_status(result, 0);
    assert_contains(result->out, "on Node 24, 1 more set aside as stalled");
}
END_TEST

START_TEST(an_order_that_keeps_coming_is_no_stall) {
    write_file("exercises/a/exercise.js",
               "setTimeout(console.log, 160, 'late');\nsetTimeout(console.log, 5, 'soon');");
    write_fake_node(24, "sleep 0.16; echo late; echo soon");
    g_autoptr(Result) result = check_on("./fake", "1");
    assert_status(result, 1);
    assert_contains(result->out, "while the machine kept up");
}
END_TEST

START_TEST(each_run_has_a_new_copy_of_the_folder) {
    write_twins(FIXED_C, FIXED_JS);
    write_file("exercises/a/data/lines.txt", "now\nlater\n");
    write_fake_node(24, "cat data/lines.txt; echo spoilt >data/lines.txt");
    g_autoptr(Result) result = check_on("./fake", "2");
    assert_status(result, 0);
    assert_contains(result->out, "2 runs on Node 24");
    g_autofree char *data = read_file("exercises/a/data/lines.txt");
    ck_assert_str_eq(data, "now\nlater\n");
}
END_TEST

START_TEST(a_program_that_should_never_end_must_not) {
    write_twins(STARVED_C, STARVED_JS);
    write_fake_node(24, "echo start");
    g_autoptr(Result) result = check_on("./fake", "1");
    assert_status(result, 1);
    assert_contains(result->out, "It ended");
}
END_TEST

START_TEST(nothing_is_left_behind) {
    bool interrupted = _i == 1;
    signal(SIGINT, SIG_DFL); // a shell ignores it for its background jobs
    write_twins(STARVED_C, STARVED_JS);
    write_fake_node(24, interrupted ? "echo $$ >\"$HERE/pid\"; kill -INT $PPID; exec sleep 600"
                                    : "echo $$ >\"$HERE/pid\"; echo start; exec sleep 600");
    g_autoptr(Result) result = check_on("./fake", "1");
    assert_status(result, interrupted ? 128 + SIGINT : 0);

    g_autofree char *pid = read_file("pid");
    ck_assert_int_ne(kill((pid_t)strtol(pid, NULL, 10), 0), 0);
    g_autoptr(Result) left = run("ls", "-A", g_getenv("TMPDIR"));
    ck_assert_str_eq(left->out, "");
}
END_TEST

/* No stall can change what these print. */
START_TEST(real_node_agrees) {
    write_twins(STARVED_C, STARVED_JS);
    write_file("exercises/crash/exercise.js", "console.log('a\\n\\n b'); throw 'boom';");
    write_file("exercises/exit/exercise.js", "console.error('Oh'); process.exit(1);");
    write_file("exercises/module/exercise.mjs", "console.log(await 1, 'é');");
    g_setenv("FORCE_COLOR", "1", TRUE);
    g_autoptr(Result) result = check_on("node", "1");
    assert_status(result, 0);
    assert_contains(result->out, "module: 1 order, 1 run on Node");
}
END_TEST

static bool has_known_node(void) {
    g_autofree char *version = NULL;
    return g_spawn_command_line_sync("node --version", &version, NULL, NULL, NULL) &&
           g_regex_match_simple("^v2[0246]\\.", version, 0, 0);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_order_outside_the_key_fails, 0, G_N_ELEMENTS(MISDEEDS));
    tcase_add_loop_test(tests, the_key_is_that_of_the_nodes_version, 0, 2);
    tcase_add_loop_test(tests, a_node_that_was_asked_for_must_be_usable, 0, 3);
    tcase_add_loop_test(tests, the_node_on_the_path_is_used_unasked, 0, G_N_ELEMENTS(ON_THE_PATH));
    tcase_add_test(tests, a_stall_is_set_aside);
    tcase_add_test(tests, each_run_has_a_new_copy_of_the_folder);
    tcase_add_test(tests, a_program_that_should_never_end_must_not);
    tcase_add_loop_test(tests, nothing_is_left_behind, 0, 2);
    if (LOOPGRADE_JAVASCRIPT) {
        tcase_add_test(tests, an_order_that_keeps_coming_is_no_stall);
    }
    if (LOOPGRADE_JAVASCRIPT && has_known_node()) {
        tcase_add_test(tests, real_node_agrees);
    }
}
