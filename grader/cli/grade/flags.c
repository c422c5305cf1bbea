#include "cli/grade/flags.h"

#include "base/problem.h"
#include "cli/command.h"
#include "cli/key_flags.h"
#include "report/format.h"

void grade_flags_clear(GradeFlags *flags) {
    g_free(flags->submission);
    g_free(flags->roster);
    g_free(flags->overrides);
    g_free(flags->compare);
    g_free(flags->keys);
    quiz_flags_clear(&flags->quiz);
    intake_options_clear(&flags->intake);
    g_free(flags->solutions);
    g_free(flags->out);
    g_clear_pointer(&flags->formats, g_ptr_array_unref);
}

static bool read_percent(const char *text, double *percent, GError **error) {
    if (!text) {
        return true;
    }
    *percent = g_ascii_strtod(text, NULL);
    return (g_regex_match_simple("^[0-9]+(\\.[0-9]+)?%?$", text, 0, 0) && *percent <= 100) ||
           problem(error, "--min-score takes a percentage from 0 to 100, not \"%s\".", text);
}

static bool read_acceptance(const char *text, Acceptance *acceptance, GError **error) {
    *acceptance = !text ? ACCEPT_NONE : g_str_equal(text, "all") ? ACCEPT_ALL : ACCEPT_FULL;
    return *acceptance != ACCEPT_FULL || g_str_equal(text, "full") ||
           problem(error, "--accept-suggested takes full or all, not \"%s\".", text);
}

static bool check_combination(const GradeFlags *flags, GError **error) {
    if (flags->submission && (flags->solutions || flags->roster || flags->compare)) {
        return problem(error, "--submission grades one student, and --%s is for a class.",
                       flags->solutions ? "solutions"
                       : flags->roster  ? "roster"
                                        : "compare");
    }
    if (flags->submission && g_ptr_array_find(flags->formats, &MOODLE_FORMAT, NULL)) {
        return problem(error,
                       "--submission grades one student, and --format moodle is for a class.");
    }
    if (!flags->submission && (flags->intake.student || flags->intake.submitter)) {
        return problem(error,
                       "--student and --submitter say whose the work is that --submission names.");
    }
    if (flags->intake.absent_mark && !flags->roster) {
        return problem(error, "--absent-mark needs --roster, which says who is absent.");
    }
    if (flags->compare && flags->level == FEEDBACK_FORMAT) {
        return problem(error, "--compare shows scores, which --feedback format withholds.");
    }
    return true;
}

static bool settle(GradeFlags *flags, char **format_lists, const char *min_score, GError **error) {
    g_autofree char *formats = format_lists ? g_strjoinv(",", format_lists) : NULL;
    flags->formats = formats_named(formats, error);
    flags->level = flags->submission ? FEEDBACK_HINT : FEEDBACK_FULL;
    if (!flags->formats || !quiz_flags_read_level(&flags->quiz, &flags->level, error) ||
        !read_percent(min_score, &flags->min_percent, error) || !check_combination(flags, error)) {
        return false;
    }
    if (!flags->solutions && !flags->submission) {
        flags->solutions = course_path(flags->course, "solutions");
    }
    if (!flags->out) {
        flags->out = course_path(flags->course, "reports");
    }
    return true;
}

bool grade_flags_parse(GradeFlags *flags, int argc, char **argv) {
    g_auto(GStrv) formats = NULL;
    g_autofree char *min_score = NULL;
    g_autofree char *accept = NULL;
    const GOptionEntry options[] = {
        {"solutions", 0, 0, G_OPTION_ARG_FILENAME, &flags->solutions,
         "The class's folder, archive or response sheet", "PATH"},
        {"submission", 0, 0, G_OPTION_ARG_FILENAME, &flags->submission,
         "Grade one student's folder instead", "DIR"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &flags->quiz.only,
         "Grade only the exercises that match", "GLOB,..."},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &flags->out,
         "Where the reports go (default: COURSE/reports)", "DIR"},
        {"format", 0, 0, G_OPTION_ARG_STRING_ARRAY, &formats,
         "Also write: html, csv, junit, github, gradescope, moodle", "LIST"},
        {"feedback", 0, 0, G_OPTION_ARG_STRING, &flags->quiz.feedback,
         "Give away: format, score, hint or full", "LEVEL"},
        {"min-score", 0, 0, G_OPTION_ARG_STRING, &min_score,
         "Exit with status 1 if anyone scores less", "PERCENT"},
        {"roster", 0, 0, G_OPTION_ARG_FILENAME, &flags->roster,
         "The LMS's sheet, to write back with the marks", "FILE"},
        {"overrides", 0, 0, G_OPTION_ARG_FILENAME, &flags->overrides,
         "A CSV of student, exercise, score and reason", "FILE"},
        {"accept-suggested", 0, 0, G_OPTION_ARG_STRING, &accept,
         "Let suggested scores stand: full or all", "WHICH"},
        {"compare", 0, 0, G_OPTION_ARG_FILENAME, &flags->compare,
         "Show whose marks have moved since that report", "OLD.json"},
        {"keys", 0, 0, G_OPTION_ARG_FILENAME, &flags->keys,
         "Grade from exported keys, running nothing", "FILE"},
        {"assigned", 0, 0, G_OPTION_ARG_FILENAME, &flags->quiz.assigned,
         "Who has which variant (default: COURSE/assigned.csv)", "FILE"},
        {"visibility", 0, 0, G_OPTION_ARG_STRING, &flags->quiz.visibility,
         "When Gradescope shows the results", "WHEN"},
        INTAKE_OPTION_ENTRIES(flags->intake),
        LOCALE_ENTRY,
        NO_CACHE_ENTRY(&flags->quiz.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary = "Grades the predictions of a class, or of one student, and writes report.json.\n"
                   "COURSE is the folder that holds exercises/; by default, this one.",
        .description =
            "The class is COURSE/solutions by default. Feedback is full for a class, and hint\n"
            "with --submission. WHEN is visible, after_due_date, after_published or hidden;\n"
            "by default visible, or after_published for a class's full feedback.\n"
            "The exit status is 1 if an exercise is ungraded, a variant is unknown or has\n"
            "changed, or a score is under --min-score.\n\n"
            "Examples:\n"
            "  loopgrade grade --format html,csv\n"
            "  loopgrade grade --solutions submissions.zip --roster grades.csv\n"
            "  loopgrade grade --overrides appeals.csv --compare reports/report.json\n"
            "  loopgrade grade --keys keys.json --submission answers --format junit",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return false;
    }
    flags->course = argc > 1 ? argv[1] : ".";
    g_autoptr(GError) error = NULL;
    if (!read_acceptance(accept, &flags->acceptance, &error) ||
        !settle(flags, formats, min_score, &error)) {
        command_fail(error);
    }
    return !error;
}
