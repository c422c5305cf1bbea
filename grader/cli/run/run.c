/* loopgrade run: one exercise's key, beside what live runs print. */
#include "cli/cli.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "cli/key_findings.h"
#include "cli/key_flags.h"
#include "cli/live_flags.h"
#include "cli/run/view.h"

static Status print_replay(const Exercise *exercise, const char *replay) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Order) order = replay_order(exercise, replay, &error);
    if (!order) {
        return command_fail(error);
    }
    for (char **line = order->lines; *line; line++) {
        puts(*line);
    }
    return STATUS_DONE;
}

static Status report_findings(const RunResult *result) {
    fflush(stdout); // the findings come last where the two streams meet
    g_autofree char *fragile = fragile_key_warning(result->key);
    g_autofree char *incomplete = incomplete_key_problem(result->key);
    g_autofree char *outside =
        result->live ? live_order_outside_key_problem(result->live->orders, result->key) : NULL;
    if (fragile) {
        terminal_message("warning", "%s: %s", result->name, fragile);
    }
    if (incomplete || outside) {
        terminal_message("error", "%s: %s", result->name, incomplete ? incomplete : outside);
        return STATUS_FAILED;
    }
    return STATUS_DONE;
}

static Status print_key(const Exercise *exercise, KeyOptions key_options, LiveOptions live_options,
                        void (*print)(const RunResult *result)) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Key) key = make_key(exercise, key_options, &error);
    g_autoptr(LiveRuns) live = NULL;
    if (key && key->complete && live_options.runs > 0) {
        live = run_live(exercise, live_options, &error);
    }
    if (error) {
        return command_fail(error);
    }
    g_autofree char *label = exercise_label(exercise->name, exercise->variant);
    RunResult result = {label, key, live};
    print(&result);
    return report_findings(&result);
}

Status run_command(int argc, char **argv) {
    g_auto(KeyFlags) flags = {0};
    g_autofree char *runs = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *replay = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        LIVE_FLAG_ENTRIES(&runs, &seed),
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Write the result as JSON", NULL},
        {"replay", 0, 0, G_OPTION_ARG_STRING, &replay, "Print that one order's lines, and no more",
         "STRING"},
        KEY_FLAG_ENTRIES(&flags),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "EXERCISE",
        .min_operands = 1,
        .max_operands = 1,
        .summary =
            "Shows every order that an exercise can print, and how often live runs saw each.\n"
            "EXERCISE is an exercise's folder, or a single .c, .js or .mjs file.",
        .description = "Examples:\n"
                       "  loopgrade run puzzle.js\n"
                       "  loopgrade run puzzle.js --node-version 20 --runs 0 --json",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }

    g_autoptr(GError) error = NULL;
    if (replay && (json || runs || seed)) {
        problem(&error, "--replay prints one order's lines: leave out --json, --runs and --seed.");
        return command_fail(error);
    }
    LiveOptions live;
    g_autoptr(Exercise) exercise = live_flags_read(runs, seed, &live, &error)
                                       ? key_flags_open_exercise(&flags, argv[1], &error)
                                       : NULL;
    if (!exercise) {
        return command_fail(error);
    }
    return replay ? print_replay(exercise, replay)
                  : print_key(exercise, (KeyOptions){.no_cache = flags.no_cache}, live,
                              json ? run_print_json : run_print_text);
}
