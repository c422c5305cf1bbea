#include "cli/cli.h"

#include "base/spelling.h"
#include "base/terminal.h"
#include "runner/worker.h"

typedef struct {
    const char *name;
    Status (*main)(int argc, char **argv);
    const char *summary; // at most 66 characters
} Command;

static Status help_command(int argc, char **argv);

static const Command COMMANDS[] = {
    {"run", run_command, "Show every order that an exercise can print"},
    {"grade", grade_command, "Grade a class or one student, and write the reports"},
    {"check", check_command, "Test a course: its keys, twins and reference answers"},
    {"explain", explain_command, "Walk through a run, and show where a prediction goes wrong"},
    {"new", new_command, "Start a course or an exercise, or make one to order"},
    {"vary", vary_command, "Write variants of an exercise, each with other answers"},
    {"handout", handout_command, "Write the students' copy of a course"},
    {"practice", practice_command, "Write a website on which students practise, with no server"},
    {"export", export_command, "Pack a course's keys for CI, Gradescope, Moodle or Canvas"},
    {"help", help_command, "Show the options of a command"},
};

static void print_overview(FILE *stream) {
    fputs("Usage:\n"
          "  loopgrade COMMAND [OPTION…] [ARGUMENT…]\n\n"
          "Works out every order in which a small asynchronous program can print its lines\n"
          "on Node.js, and grades students' predictions against them.\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        fprintf(stream, "  %-10s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help     Show this help\n"
          "  --version      Show the version, and whether JavaScript is built in\n\n"
          "Exit status:\n"
          "  0  The job was done\n"
          "  1  The job was done, and found a problem\n"
          "  2  The job could not be done\n",
          stream);
}

static Status print_version(void) {
    puts("loopgrade " LOOPGRADE_VERSION);
    puts(LOOPGRADE_JAVASCRIPT ? "JavaScript: built in (QuickJS)"
                              : "JavaScript: not built in, so only C exercises run");
    return STATUS_DONE;
}

/* Reports an unknown name and returns NULL. */
static const Command *find_command(const char *name) {
    const char *names[G_N_ELEMENTS(COMMANDS) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(COMMANDS[i].name, name)) {
            return &COMMANDS[i];
        }
        names[i] = COMMANDS[i].name;
    }
    const char *nearest = nearest_name(name, names);
    if (name[0] == '-') {
        terminal_message("error", "a command must come before %s. See `loopgrade --help`.", name);
    } else if (nearest) {
        terminal_message("error", "unknown command \"%s\". Did you mean `%s`?", name, nearest);
    } else {
        terminal_message("error", "unknown command \"%s\". See `loopgrade --help`.", name);
    }
    return NULL;
}

static Status help_command(int argc, char **argv) {
    const Usage usage = {
        .operands = "[COMMAND]",
        .max_operands = 1,
        .summary = "Shows the options of a command, or lists the commands.",
        .options = (const GOptionEntry[]){G_OPTION_ENTRY_NULL},
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    if (argc == 1) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    const Command *command = find_command(argv[1]);
    return command ? command->main(2, (char *[]){argv[1], "--help", NULL}) : STATUS_FAILED;
}

static Status dispatch(int argc, char **argv) {
    if (argc < 1) {
        print_overview(stderr);
        return STATUS_FAILED;
    }
    if (g_str_equal(argv[0], WORKER_ARGUMENT)) {
        worker_main();
    }
    if (g_str_equal(argv[0], "--version")) {
        return print_version();
    }
    if (g_str_equal(argv[0], "--help") || g_str_equal(argv[0], "-h")) {
        argv[0] = "help";
    }
    const Command *command = find_command(argv[0]);
    return command ? command->main(argc, argv) : STATUS_FAILED;
}

Status cli_main(int argc, char **argv) {
    return command_finish(dispatch(argc - 1, argv + 1));
}
