/* loopgrade handout: the students' copy of a course. */
#include "cli/cli.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/handout/copies.h"
#include "cli/handout/sheet.h"
#include "cli/key_flags.h"

typedef struct {
    char *out, *only, *language, *roster, *versions, *encoding;
    gboolean keep_comments, renew, no_cache;
} Flags;

static void flags_clear(Flags *flags) {
    g_free(flags->out);
    g_free(flags->only);
    g_free(flags->language);
    g_free(flags->roster);
    g_free(flags->versions);
    g_free(flags->encoding);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool prefers_c(const Flags *flags) {
    return g_strcmp0(flags->language, "c") == 0;
}

static CopyOptions copy_options(const Flags *flags) {
    return (CopyOptions){.keep_comments = flags->keep_comments, .no_cache = flags->no_cache};
}

static bool check_flags(const Flags *flags, GError **error) {
    if (flags->language && !prefers_c(flags) && !g_str_equal(flags->language, "js")) {
        return problem(error, "--language must be js or c, not \"%s\".", flags->language);
    }
    if (flags->roster && flags->versions) {
        return problem(error, "--roster and --versions are two ways to deal: give only one.");
    }
    return flags->roster || flags->versions || !flags->renew ||
           problem(error, "--renew goes with --roster or --versions.");
}

/* Of guint: the indexes of those that match. */
static GArray *choose_exercises(const GPtrArray *exercises, const char *only, GError **error) {
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (!exercise_is_selected(exercise->name, only)) {
            continue;
        }
        if (exercise->problem) {
            problem(error, "%s", exercise->problem->message);
            return NULL;
        }
        g_array_append_val(chosen, i);
    }
    if (chosen->len == 0) {
        problem(error, "--only %s matches no exercise.", only);
        return NULL;
    }
    return g_steal_pointer(&chosen);
}

static void print_contents(const GPtrArray *exercises, const Flags *flags) {
    guint code = 0;
    for (guint i = 0; i < exercises->len; i++) {
        code += ((const Exercise *)exercises->pdata[i])->settings->ask == ASK_CODE;
    }
    g_autofree char *folder = terminal_text(flags->out);
    printf("Wrote the students' copy of %u exercise%s to %s\n", exercises->len,
           plural(exercises->len), folder);
    if (code == exercises->len) {
        puts("  sheet.html    the rules and the questions, to read in a browser or to print\n"
             "  README.md     the same, as text\n"
             "  exercises/    the starters and the open scenarios, with their comments\n"
             "Each student hands in NAME.js for each exercise.");
        return;
    }
    printf("  sheet.html    to answer in a browser, which saves answers.txt, or on paper\n"
           "  README.md     the rules and the questions, as text\n"
           "  answers.txt   blank, for those who prefer a text editor\n"
           "  exercises/    the programs, %s their comments%s\n"
           "Each student hands in one answers.txt%s.\n",
           flags->keep_comments ? "with" : "without",
           code > 0 && !flags->keep_comments ? ", except in code exercises" : "",
           code > 0 ? ", and NAME.js for each code exercise" : "");
}

static bool write_one_copy(const GPtrArray *all, const GArray *chosen, const Flags *flags,
                           GError **error) {
    g_autoptr(GPtrArray) exercises = g_ptr_array_new();
    for (guint i = 0; i < chosen->len; i++) {
        Exercise *exercise = all->pdata[g_array_index(chosen, guint, i)];
        if (exercise->variants) {
            return problem(error,
                           "%s has variants. Deal them to a class with --roster FILE, or to papers "
                           "with --versions N.",
                           exercise->name);
        }
        g_ptr_array_add(exercises, exercise);
    }
    g_autoptr(GArray) handed_out = handout_copy_programs(exercises, copy_options(flags), error);
    if (!handed_out) {
        return false;
    }
    g_autoptr(Sheets) sheets = sheets_new(prefers_c(flags));
    g_autoptr(GTree) files = sheets_make_copy(sheets, handed_out, (Addressee){0});
    g_autoptr(Output) output = handout_files_stage(files, flags->out, exercises, error);
    if (!output || !output_commit(output, error)) {
        return false;
    }
    g_clear_pointer(&output, output_free); // before a closed pipe can end the program
    print_contents(exercises, flags);
    return true;
}

static bool write_many_copies(const char *course, const GPtrArray *exercises, const GArray *chosen,
                              const Flags *flags, GError **error) {
    enum { MOST_PAPERS = 26 * 27 }; // up to ZZ
    int papers = 0;
    g_autoptr(Roster) roster = NULL;
    if (!command_number("--versions", flags->versions, 1, MOST_PAPERS, &papers, error) ||
        (flags->roster &&
         !(roster =
               roster_read(flags->roster, &(IntakeOptions){.encoding = flags->encoding}, error)))) {
        return false;
    }
    DealKind kind = roster ? TO_STUDENTS : TO_PAPERS;
    g_autoptr(Ledger) ledger = ledger_open(course, exercises, flags->out, flags->encoding, error);
    g_autoptr(Dealing) dealing = ledger ? dealing_open(ledger, kind, error) : NULL;
    if (!dealing || (roster && !dealing_add_students(dealing, roster, error))) {
        return false;
    }
    dealing_add_papers(dealing, papers);
    for (guint i = 0; i < chosen->len; i++) {
        if (!dealing_deal(dealing, g_array_index(chosen, guint, i), flags->renew, error)) {
            return false;
        }
    }
    Copies copies = {course,          flags->out, kind, dealing, chosen, copy_options(flags),
                     prefers_c(flags)};
    return copies_write(&copies, error);
}

static bool write_handout(const char *course, const Flags *flags, GError **error) {
    g_autoptr(GPtrArray) exercises = check_flags(flags, error) ? course_open(course, error) : NULL;
    g_autoptr(GArray) chosen = exercises ? choose_exercises(exercises, flags->only, error) : NULL;
    if (!chosen) {
        return false;
    }
    return flags->roster || flags->versions
               ? write_many_copies(course, exercises, chosen, flags, error)
               : write_one_copy(exercises, chosen, flags, error);
}

Status handout_command(int argc, char **argv) {
    g_auto(Flags) flags = {0};
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags.out,
         "Where to write it (default: COURSE/handout)", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &flags.only, "Only the exercises with these names",
         "GLOB,..."},
        {"roster", 0, 0, G_OPTION_ARG_FILENAME, &flags.roster,
         "Deal the variants, and write a folder for each student", "FILE"},
        {"versions", 0, 0, G_OPTION_ARG_STRING, &flags.versions,
         "Or deal them to N papers: A, B, C and so on", "N"},
        {"renew", 0, 0, G_OPTION_ARG_NONE, &flags.renew,
         "Let variants that have changed replace those handed out", NULL},
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &flags.encoding,
         "The roster's encoding, if it is not UTF-8", "NAME"},
        {"language", 0, 0, G_OPTION_ARG_STRING, &flags.language,
         "The twin on the sheet: js (default) or c", "NAME"},
        {"keep-comments", 0, 0, G_OPTION_ARG_NONE, &flags.keep_comments,
         "Leave the comments in the programs", NULL},
        LOCALE_ENTRY,
        NO_CACHE_ENTRY(&flags.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary =
            "Writes the students' copy of a course: the programs, the rules, and a sheet to\n"
            "answer in a browser or on paper. Nothing in it gives an answer away.",
        .description =
            "A deal is recorded in COURSE/assigned.csv or papers.csv. Run it again to add\n"
            "students: the others keep their variants.\n\n"
            "Examples:\n"
            "  loopgrade handout --only '0*' --out week-1\n"
            "  loopgrade handout --roster class.csv\n"
            "  loopgrade handout --versions 3 --out exam",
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
