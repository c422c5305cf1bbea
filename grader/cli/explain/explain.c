/* loopgrade explain: one run step by step, and where a prediction parts from it. */
#include "cli/cli.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "base/translate.h"
#include "cli/explain/prediction.h"
#include "cli/explain/view.h"
#include "cli/key_findings.h"
#include "cli/key_flags.h"
#include "runner/runner.h"

enum { MAX_FRAMES = 48 };

/* As typed. Owns its fields, but for the prediction. */
typedef struct {
    KeyFlags key;
    char *order, *replay;
    gboolean all_steps;
    const char *prediction;
} Flags;

static void flags_clear(Flags *flags) {
    key_flags_clear(&flags->key);
    g_free(flags->order);
    g_free(flags->replay);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

/* A replay prints times and ports where the key has blanks. */
static void restore_blanks(const Key *key, Order *run) {
    int index = orders_find(key->orders, run);
    if (index >= 0) {
        g_strfreev(run->lines);
        run->lines = g_strdupv(((const Order *)key->orders->pdata[index])->lines);
    }
}

/* The run that the flags ask for, or else the key's with this index. */
static Order *trace_run(const Exercise *exercise, const Key *key, const Flags *flags, int index,
                        GError **error) {
    int number = index + 1;
    if (!command_number("--order", flags->order, 1, (int)key->orders->len, &number, error)) {
        return NULL;
    }
    const Order *chosen = key->orders->pdata[number - 1];
    if (flags->replay) {
        return replay_order(exercise, flags->replay, error);
    }
    Settings settings = *exercise->settings;
    settings.node_version = key_version_of(key, chosen);
    Exercise moved = *exercise;
    moved.settings = &settings;
    Order *traced = replay_order(&moved, chosen->replay, error);
    if (traced) {
        traced->only_on = chosen->only_on;
    }
    return traced;
}

static bool print_walkthrough(const Exercise *exercise, const Key *key, const Grade *grade,
                              const Flags *flags, GError **error) {
    Lesson lesson = choose_lesson(grade);
    g_autoptr(Order) order = trace_run(exercise, key, flags, lesson.order, error);
    if (!order) {
        return false;
    }
    restore_blanks(key, order);
    int focus = orders_find(key->orders, order) == lesson.order ? lesson.focus : NO_FOCUS;
    g_autoptr(Walkthrough) walkthrough =
        walkthrough_new(key, order, flags->all_steps ? G_MAXINT : MAX_FRAMES, focus);
    explain_print_program(exercise, walkthrough);
    explain_print_steps(walkthrough, grade, flags->all_steps);
    if (exercise->settings->explanation) {
        explain_print_heading(_("In short"));
        print_wrapped(stdout, 0, exercise->settings->explanation);
    }
    if (grade) {
        explain_print_grade(grade);
    }
    return true;
}

static bool explain(const Exercise *exercise, const Flags *flags, GError **error) {
    if (exercise->settings->ask == ASK_CODE) {
        if (flags->order || flags->replay) {
            return problem(
                error, "%s asks for code, so the run shown is the one that fails. Leave out %s.",
                exercise->name, flags->order ? "--order" : "--replay");
        }
        return explain_code(exercise, flags->prediction, flags->all_steps ? G_MAXINT : MAX_FRAMES,
                            flags->key.no_cache, error);
    }
    KeyOptions options = {.teaching = true, .no_cache = flags->key.no_cache};
    g_autoptr(Key) key = make_key(exercise, options, error);
    if (!key) {
        return false;
    }
    if (!flags->prediction) {
        g_autofree char *incomplete = incomplete_key_problem(key);
        if (incomplete) {
            terminal_message("warning", "%s: %s", exercise->name, incomplete);
        }
        return print_walkthrough(exercise, key, NULL, flags, error);
    }
    g_autoptr(Rubric) rubric = rubric_new(key, exercise->settings, error);
    if (!rubric) {
        g_prefix_error(error, "%s: ", exercise->name);
        return false;
    }
    g_autoptr(Grade) grade = grade_prediction_at(flags->prediction, exercise, rubric, error);
    return grade && print_walkthrough(exercise, key, grade, flags, error);
}

Status explain_command(int argc, char **argv) {
    g_auto(Flags) flags = {0};
    const GOptionEntry options[] = {
        {"order", 0, 0, G_OPTION_ARG_STRING, &flags.order,
         "Walk through order N, as `run` numbers them", "N"},
        {"replay", 0, 0, G_OPTION_ARG_STRING, &flags.replay,
         "Walk through the run with this replay string", "STRING"},
        {"all-steps", 0, 0, G_OPTION_ARG_NONE, &flags.all_steps, "Do not shorten a long run", NULL},
        LOCALE_ENTRY,
        KEY_FLAG_ENTRIES(&flags.key),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "EXERCISE [PREDICTION]",
        .min_operands = 1,
        .max_operands = 2,
        .summary =
            "Walks through a run: each callback, why it comes then, what it prints and\n"
            "what is left waiting. With a prediction, shows where and why it goes wrong.\n"
            "PREDICTION is a file, a student's folder, or - for standard input. For a\n"
            "code exercise it is a solution, and the run is the shortest on which that fails.",
        .description = "Examples:\n"
                       "  loopgrade explain puzzle.js --order 2\n"
                       "  loopgrade explain puzzle.js guess.txt",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    flags.prediction = argc > 2 ? argv[2] : NULL;

    g_autoptr(GError) error = NULL;
    if (flags.order && flags.replay) {
        problem(&error, "--order and --replay each choose the run: give only one.");
        return command_fail(error);
    }
    g_autoptr(Exercise) exercise = key_flags_open_exercise(&flags.key, argv[1], &error);
    return exercise && explain(exercise, &flags, &error) ? STATUS_DONE : command_fail(error);
}
