/* loopgrade practice: a static site on which students practise. */
#include "cli/cli.h"

#include "base/layout.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "cli/grade/quiz.h"
#include "cli/key_findings.h"
#include "cli/key_flags.h"
#include "cli/ledger.h"
#include "practice/site.h"
#include "report/output.h"
#include "runner/runner.h"

enum { DEFAULT_VARIANTS = 5, MOST_VARIANTS = 1000 };

static const OutputKind PRACTICE = {.name = "practice", .manner = OUTPUT_LOOSE};

typedef struct {
    char *out, *only, *variants;
    gboolean keep_comments, no_cache;
} Flags;

static void flags_clear(Flags *flags) {
    g_free(flags->out);
    g_free(flags->only);
    g_free(flags->variants);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static bool check_selection(const GPtrArray *exercises, const char *only, GError **error) {
    g_auto(GStrv) globs = g_strsplit(only ? only : "", ",", -1);
    for (char **glob = globs; *glob; glob++) {
        bool matches = !*g_strstrip(*glob);
        for (guint i = 0; !matches && i < exercises->len; i++) {
            matches = exercise_is_selected(((const Exercise *)exercises->pdata[i])->name, *glob);
        }
        if (!matches) {
            return problem(error, "--only: \"%s\" matches no exercise.", *glob);
        }
    }
    return true;
}

/* Why an exercise that is in order is not for practice; else NULL. */
static const char *reason_to_skip(const Exercise *exercise) {
    if (exercise->settings->ask == ASK_CODE) {
        return "it asks for code, which a page cannot grade";
    }
    return exercise->settings->is_void ? "it is void" : NULL;
}

/* Opens up to `most` variants that nobody was dealt. Those that are public already come first, so
 * that a new edition spends no more of them than it must. */
static void open_spare_variants(Ledger *ledger, guint index, guint most, GPtrArray *opened) {
    const Exercise *exercise = ledger->exercises->pdata[index];
    g_autofree guint *holders = ledger_count_holders(ledger, index);
    guint taken = 0;
    for (int wants_public = 1; wants_public >= 0; wants_public--) {
        for (guint i = 0; taken < most && exercise->variants[i]; i++) {
            const char *name = exercise->variants[i];
            if (holders[i] == 0 &&
                ledger_is_published(ledger, exercise->name, name) == wants_public) {
                g_ptr_array_add(opened, exercise_open_variant(exercise, name));
                taken++;
            }
        }
    }
    if (taken == 0) {
        terminal_message("note",
                         "%s is left out: all its variants are dealt. Add others with `loopgrade "
                         "vary`.",
                         exercise->name);
    }
}

/* A job for each program to show. `opened` takes the variants that this opens. */
static GArray *list_programs(Ledger *ledger, const char *only, int variants, GPtrArray *opened) {
    const GPtrArray *exercises = ledger->exercises;
    GArray *jobs = g_array_new(false, false, sizeof(KeyJob));
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        if (!exercise_is_selected(exercise->name, only)) {
            continue;
        }
        if (reason_to_skip(exercise)) {
            terminal_message("note", "%s is left out: %s.", exercise->name,
                             reason_to_skip(exercise));
        } else if (!exercise->variants || exercise->problem) {
            g_array_append_val(jobs, ((KeyJob){.exercise = exercise}));
        } else {
            guint first = opened->len;
            open_spare_variants(ledger, i, (guint)variants, opened);
            for (guint j = first; j < opened->len; j++) {
                g_array_append_val(jobs, ((KeyJob){.exercise = opened->pdata[j]}));
            }
        }
    }
    return jobs;
}

/* Takes over the job's key and error. */
static bool add_program(Site *site, Ledger *ledger, const KeyJob *job) {
    g_autoptr(Key) key = job->key;
    g_autoptr(GError) error = job->error;
    g_autofree char *label = exercise_label(job->exercise->name, job->exercise->variant);
    if (!key || !site_add(site, job->exercise, key, &error)) {
        terminal_message("warning", "%s is left out: %s", label, error->message);
        return false;
    }
    if (job->exercise->variant) {
        ledger_publish(ledger, job->exercise);
    }
    g_autofree char *warning = fragile_key_warning(key);
    if (warning) {
        terminal_message("warning", "%s: %s", label, warning);
    }
    return true;
}

static bool write_site(const Site *site, const Ledger *ledger, const char *folder, GError **error) {
    if (site_exercise_count(site) == 0) {
        return problem(error, "every exercise is left out, so nothing was written.");
    }
    g_autofree char *page = site_page(site);
    g_autoptr(Output) output = output_new(folder, &PRACTICE, error);
    if (!output) {
        return false;
    }
    output_write(output, "index.html", page, strlen(page));
    // The record comes first: without it, a variant whose answers are out could be dealt.
    return ledger_record_published(ledger, error) && output_commit(output, error);
}

static void print_result(const Site *site, const char *folder, guint variants, guint failures) {
    g_autofree char *path = g_build_filename(folder, "index.html", NULL);
    g_autofree char *inert = terminal_text(path);
    guint count = site_exercise_count(site);
    printf("Wrote %s: %u exercise%s", inert, count, plural(count));
    if (failures > 0) {
        printf("; %u left out", failures);
    }
    puts(".\nOpen it in a browser, or put that one file on a web host or in your LMS.\n"
         "It holds the answers, so publish no exercise that you will set for marks.");
    if (variants > 0) {
        printf("It has %u variant%s that nobody was dealt. " PUBLISHED_FILE " lists those on\n"
               "the page, and `handout` will not deal them: keep it with the course.\n",
               variants, plural(variants));
    }
}

static Status write_practice(const char *course, const Flags *flags) {
    g_autoptr(GError) error = NULL;
    int variants = DEFAULT_VARIANTS;
    if (!command_number("--variants", flags->variants, 1, MOST_VARIANTS, &variants, &error)) {
        return command_fail(error);
    }
    g_autoptr(GPtrArray) exercises = course_open(course, &error);
    if (!exercises || !check_selection(exercises, flags->only, &error)) {
        return command_fail(error);
    }
    g_autoptr(Ledger) ledger = ledger_open(course, exercises, flags->out, NULL, &error);
    if (!ledger) {
        return command_fail(error);
    }
    g_autoptr(GPtrArray) opened = g_ptr_array_new_with_free_func((GDestroyNotify)exercise_free);
    g_autoptr(GArray) jobs = list_programs(ledger, flags->only, variants, opened);
    make_keys((KeyJob *)jobs->data, jobs->len,
              (KeyOptions){.teaching = true, .no_cache = flags->no_cache});
    g_autoptr(Site) site = site_new(flags->keep_comments);
    guint failures = 0;
    for (guint i = 0; i < jobs->len; i++) {
        failures += !add_program(site, ledger, &g_array_index(jobs, KeyJob, i));
    }
    if (!write_site(site, ledger, flags->out, &error)) {
        return command_fail(error);
    }
    print_result(site, flags->out, opened->len, failures);
    return failures > 0 ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}

Status practice_command(int argc, char **argv) {
    g_auto(Flags) flags = {0};
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags.out,
         "Where to write it (default: COURSE/practice)", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &flags.only, "Only the exercises with these names",
         "GLOB,..."},
        {"variants", 0, 0, G_OPTION_ARG_STRING, &flags.variants,
         "At most N undealt variants of each (default: 5)", "N"},
        {"keep-comments", 0, 0, G_OPTION_ARG_NONE, &flags.keep_comments,
         "Leave the comments in the programs", NULL},
        LOCALE_ENTRY,
        NO_CACHE_ENTRY(&flags.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary = "Writes a site on which students predict each program's output, and get the\n"
                   "verdict, a hint and a stepper at once. It is one file, index.html, and needs\n"
                   "no server and no network. It holds the answers.",
        .description = "Example:\n  loopgrade practice --only '0*,1*' --locale vi --out site",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    const char *course = argc > 1 ? argv[1] : ".";
    if (!flags.out) {
        flags.out = course_path(course, "practice");
    }
    return write_practice(course, &flags);
}
