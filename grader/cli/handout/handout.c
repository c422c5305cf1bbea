/* loopgrade handout: the students' copy of a course. */
#include "cli/cli.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/handout/sheet.h"
#include "cli/key_flags.h"

typedef struct {
    char *out, *only, *language;
    gboolean keep_comments, no_cache;
} Flags;

static void flags_clear(Flags *flags) {
    g_free(flags->out);
    g_free(flags->only);
    g_free(flags->language);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static GPtrArray *open_exercises(const char *course, const char *only, GError **error) {
    g_autoptr(GPtrArray) exercises = course_open(course, error);
    for (guint i = 0; exercises && i < exercises->len;) {
        const Exercise *exercise = exercises->pdata[i];
        if (!exercise_is_selected(exercise->name, only)) {
            g_ptr_array_remove_index(exercises, i);
        } else if (exercise->problem) {
            problem(error, "%s", exercise->problem->message);
            return NULL;
        } else {
            i++;
        }
    }
    if (exercises && exercises->len == 0) {
        problem(error, "--only %s matches no exercise.", only);
        return NULL;
    }
    return g_steal_pointer(&exercises);
}

static bool write_handout(const char *course, const Flags *flags, GError **error) {
    bool prefer_c = g_strcmp0(flags->language, "c") == 0;
    if (flags->language && !prefer_c && !g_str_equal(flags->language, "js")) {
        return problem(error, "--language must be js or c, not \"%s\".", flags->language);
    }
    g_autoptr(GPtrArray) exercises = open_exercises(course, flags->only, error);
    g_autoptr(GTree) files = handout_files_new();
    CopyOptions options = {.keep_comments = flags->keep_comments, .no_cache = flags->no_cache};
    g_autoptr(GArray) handed_out =
        exercises ? handout_add_programs(files, exercises, options, error) : NULL;
    if (!handed_out) {
        return false;
    }
    handout_add_sheet(files, handed_out, prefer_c);
    if (!handout_files_publish(files, flags->out, exercises, error)) {
        return false;
    }
    g_autofree char *folder = terminal_text(flags->out);
    printf("Wrote the students' copy of %u exercise%s to %s\n"
           "  sheet.html    to answer in a browser, which saves answers.txt, or on paper\n"
           "  README.md     the rules and the questions, as text\n"
           "  answers.txt   blank, for those who prefer a text editor\n"
           "  exercises/    the programs, %s their comments\n"
           "Each student hands in one answers.txt.\n",
           exercises->len, plural(exercises->len), folder,
           flags->keep_comments ? "with" : "without");
    return true;
}

Status handout_command(int argc, char **argv) {
    g_auto(Flags) flags = {0};
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags.out,
         "Where to write it (default: COURSE/handout)", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &flags.only, "Only the exercises with these names",
         "GLOB,..."},
        {"language", 0, 0, G_OPTION_ARG_STRING, &flags.language,
         "The twin on the sheet: js (default) or c", "NAME"},
        {"keep-comments", 0, 0, G_OPTION_ARG_NONE, &flags.keep_comments,
         "Leave the comments in the programs", NULL},
        NO_CACHE_ENTRY(&flags.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary =
            "Writes the students' copy of a course: the programs, the rules, and a sheet to\n"
            "answer in a browser or on paper. Nothing in it gives an answer away.",
        .description = "Example:\n  loopgrade handout --only '0*' --out week-1",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    const char *course = argc > 1 ? argv[1] : ".";
    if (!flags.out) {
        flags.out = g_build_filename(argc > 1 ? course : "", "handout", NULL);
    }
    g_autoptr(GError) error = NULL;
    return write_handout(course, &flags, &error) ? STATUS_DONE : command_fail(error);
}
