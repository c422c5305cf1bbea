#include "support/support.h"

#include "cli/programs.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *const COMMANDS[] = {"run",  "grade",   "check",    "explain", "new",
                                       "vary", "handout", "practice", "export",  "help"};

START_TEST(every_command_has_help) {
    g_autofree char *row = g_strdup_printf("\n  %s ", COMMANDS[_i]);
    g_autoptr(Result) overview = loopgrade("--help");
    assert_status(overview, 0);
    assert_contains(overview->out, row);

    g_autofree char *usage = g_strdup_printf("Usage:\n  loopgrade %s ", COMMANDS[_i]);
    g_autoptr(Result) help = loopgrade(COMMANDS[_i], "--help");
    assert_status(help, 0);
    assert_contains(help->out, usage);
    ck_assert_str_eq(help->err, "");

    g_autoptr(Result) by_name = loopgrade("help", COMMANDS[_i]);
    ck_assert_str_eq(by_name->out, help->out);
    g_autoptr(Result) short_form = loopgrade(COMMANDS[_i], "-h");
    ck_assert_str_eq(short_form->out, help->out);
}
END_TEST

START_TEST(every_command_refuses_an_unknown_option) {
    g_autoptr(Result) result = loopgrade(COMMANDS[_i], "--zzzzzz");
    assert_status(result, 2);
    assert_contains(result->err, "--zzzzzz");
    ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(the_version_says_whether_javascript_runs) {
    g_autoptr(Result) result = loopgrade("--version");
    assert_status(result, 0);
    ck_assert(g_str_has_prefix(result->out, "loopgrade " LOOPGRADE_VERSION "\n"));
    assert_contains(result->out, LOOPGRADE_JAVASCRIPT ? ": built in" : ": not built in");
}
END_TEST

static const struct {
    const char *arguments[4], *message;
} SLIPS[] = {
    {{NULL}, "Commands:"},
    {{"gade"}, "Did you mean `grade`?"},
    {{"--json", "run"}, "a command must come before --json"},
    {{"run"}, "too few arguments"},
    {{"run", "a.c", "b.c"}, "too many arguments"},
    {{"run", "a.c", "--jsno"}, "Did you mean --json?"},
    {{"check", "-strict"}, "Did you mean --strict?"},
    {{"run", "a.c", "--runs"}, "--runs"},
};

START_TEST(a_slip_gets_a_cure) {
    const char *const *arguments = SLIPS[_i].arguments;
    g_autoptr(Result) result = loopgrade(arguments[0], arguments[1], arguments[2]);
    assert_status(result, 2);
    assert_contains(result->err, SLIPS[_i].message);
    ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(lost_output_is_a_failure) {
    g_autoptr(Result) result = run("sh", "-c", "\"$0\" run --help >/dev/full", LOOPGRADE_PROGRAM);
    assert_status(result, 2);
    assert_contains(result->err, "cannot write to standard output");
}
END_TEST

/* What the program writes to a terminal, which must be little enough for its buffer. */
static char *on_a_terminal(const char *arguments) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    g_autofree char *script = g_strdup_printf("\"$0\" %s >%s", arguments, ptsname(terminal));
    g_autoptr(Result) result = run("sh", "-c", script, LOOPGRADE_PROGRAM);
    assert_status(result, 0);
    GString *text = g_string_new(NULL);
    char buffer[4096];
    for (ssize_t length = 0; (length = read(terminal, buffer, sizeof buffer)) > 0;) {
        g_string_append_len(text, buffer, length);
    }
    close(terminal);
    return g_string_free(text, FALSE);
}

START_TEST(colour_is_only_for_a_terminal_that_wants_it) {
    const char *arguments = _i == 0 ? "run exercises/race --runs 0" : "check --runs 0";
    write_file("exercises/race/exercise.c", RACE_C);
    g_setenv("TERM", "xterm", TRUE);
    g_unsetenv("NO_COLOR");
    g_autofree char *coloured = on_a_terminal(arguments);
    assert_contains(coloured, "\033[");

    g_autoptr(Result) piped = run("sh", "-c", "\"$0\" $1", LOOPGRADE_PROGRAM, arguments);
    assert_contains(piped->out, "race");
    assert_lacks(piped->out, "\033");

    g_setenv("NO_COLOR", "1", TRUE);
    g_autofree char *plain = on_a_terminal(arguments);
    assert_contains(plain, "race");
    assert_lacks(plain, "\033");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_command_has_help, 0, G_N_ELEMENTS(COMMANDS));
    tcase_add_loop_test(tests, every_command_refuses_an_unknown_option, 0, G_N_ELEMENTS(COMMANDS));
    tcase_add_test(tests, the_version_says_whether_javascript_runs);
    tcase_add_loop_test(tests, a_slip_gets_a_cure, 0, G_N_ELEMENTS(SLIPS));
    tcase_add_test(tests, lost_output_is_a_failure);
    tcase_add_loop_test(tests, colour_is_only_for_a_terminal_that_wants_it, 0, 2);
}
