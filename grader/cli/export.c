/* loopgrade export: the keys as one file, alone or inside a Gradescope autograder. */
#include "cli/cli.h"

#include "base/files.h"
#include "base/problem.h"
#include "cli/grade/quiz.h"
#include "cli/key_flags.h"
#include "report/autograder.h"
#include "report/keys_file.h"
#include "report/text.h"

static const OutputKind EXPORT = {.name = "export", .manner = OUTPUT_LOOSE};

/* Sets *options to the autograder's arguments for `grade`, or leaves it NULL for the keys alone. */
static bool read_format(const char *format, const QuizFlags *flags, char **options,
                        GError **error) {
    if (!format || g_ascii_strcasecmp(format, "keys") == 0) {
        return (!flags->feedback && !flags->visibility) ||
               problem(error, "--feedback and --visibility go with --format gradescope. With the "
                              "keys alone, give them to `grade`.");
    }
    if (g_ascii_strcasecmp(format, "gradescope") != 0) {
        return problem(error, "--format takes keys or gradescope, not \"%s\".", format);
    }
    FeedbackLevel level = FEEDBACK_HINT;
    if (!quiz_flags_read_level(flags, &level, error)) {
        return false;
    }
    if (level == FEEDBACK_FORMAT) {
        return problem(error, "with --feedback format, Gradescope would record no scores. To keep "
                              "them from students, use --visibility after_published.");
    }
    *options = g_strdup_printf("--feedback=%s\n--visibility=%s\n", feedback_level_name(level),
                               flags->visibility ? flags->visibility : "visible");
    return true;
}

static char *target_path(const char *course, const char *out, const char *name) {
    if (!out) {
        g_autofree char *folder = course_path(course, "reports");
        return g_build_filename(folder, name, NULL);
    }
    bool is_folder = g_str_has_suffix(out, "/") || g_file_test(out, G_FILE_TEST_IS_DIR);
    return g_build_filename(out, is_folder ? name : NULL, NULL);
}

static bool write_export(const char *path, const Quiz *quiz, const char *autograder_options,
                         GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *keys = keys_file_text(quiz);
    g_autoptr(Output) output = output_new(folder, &EXPORT, error);
    if (!output) {
        return false;
    }
    if (file_has_text(path,
                      autograder_options ? "program/loopgrade" : "{\"kind\":\"loopgrade-keys\"")) {
        output_adopt(output, name, false); // an export that came here without its record
    }
    if (!autograder_options) {
        output_write(output, name, keys, strlen(keys));
    } else if (!autograder_write(output_open(output, name), keys, autograder_options, error)) {
        return false;
    }
    return output_commit(output, error);
}

static void print_result(const char *path, const Quiz *quiz) {
    guint ungraded = 0;
    for (guint i = 0; i < quiz_count(quiz); i++) {
        ungraded += quiz_question(quiz, i)->problem != NULL;
    }
    g_autofree char *inert = terminal_text(path);
    printf("Wrote %s: %u exercise%s, worth %s in all", inert, quiz_count(quiz),
           plural(quiz_count(quiz)), score_text(quiz_max_score(quiz)).text);
    if (ungraded > 0) {
        printf("; %u with no key, and so ungraded", ungraded);
    }
    puts(".\nIt gives every answer away to whoever can read it.");
}

Status export_command(int argc, char **argv) {
    g_auto(QuizFlags) flags = {0};
    g_autofree char *format = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "keys (the default) or gradescope",
         "FORMAT"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The file to write", "FILE"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &flags.only, "Export only the exercises that match",
         "GLOB,..."},
        {"feedback", 0, 0, G_OPTION_ARG_STRING, &flags.feedback,
         "For gradescope: score, hint (the default) or full", "LEVEL"},
        {"visibility", 0, 0, G_OPTION_ARG_STRING, &flags.visibility,
         "For gradescope: when students see their results", "WHEN"},
        NO_CACHE_ENTRY(&flags.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary = "Packs a course's keys into one file, from which `grade --keys` grades with no\n"
                   "compiler and no QuickJS; or into the zip of a Gradescope autograder.",
        .description =
            "The file is keys.json or autograder.zip in COURSE/reports by default. WHEN is\n"
            "visible (the default), after_due_date, after_published or hidden.\n\n"
            "Examples:\n"
            "  loopgrade export --only '0*' --out keys.json\n"
            "  loopgrade export --format gradescope --visibility after_due_date",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    const char *course = argc > 1 ? argv[1] : ".";
    g_autoptr(GError) error = NULL;
    g_autofree char *autograder_options = NULL;
    if (!read_format(format, &flags, &autograder_options, &error)) {
        return command_fail(error);
    }
    g_autofree char *path =
        target_path(course, out, autograder_options ? "autograder.zip" : "keys.json");
    g_autoptr(Quiz) quiz = quiz_from_course(course, &flags, true, &error);
    if (!quiz || !write_export(path, quiz, autograder_options, &error)) {
        return command_fail(error);
    }
    print_result(path, quiz);
    return quiz_has_problems(quiz) ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}
