/* loopgrade export: the keys as one file, inside a Gradescope autograder, or as an LMS's quiz. */
#include "cli/cli.h"

#include "base/files.h"
#include "base/problem.h"
#include "cli/export/lms.h"
#include "cli/grade/quiz.h"
#include "cli/key_flags.h"
#include "report/autograder.h"
#include "report/keys_file.h"
#include "report/text.h"

static const OutputKind EXPORT = {.name = "export", .manner = OUTPUT_LOOSE};

typedef struct Export Export;

typedef struct {
    const char *name;
    const char *file; // by default
    bool (*write)(Export *export, FILE *stream, GError **error);
    bool takes_feedback, takes_visibility;
    const char *mark;     // a text that tells an earlier export with no record; or NULL
    const LmsFormat *lms; // or NULL
    const char *next;     // what to do with the file; or NULL
} Target;

struct Export {
    const Target *target;
    const char *course;
    const Quiz *quiz;
    FeedbackLevel level;
    const char *visibility;
    // What was written:
    guint exercises;
    double points;
    guint failures; // exercises that are ungraded, or left out
};

static bool has_variants(const Quiz *quiz) {
    for (guint i = 0; i < quiz_count(quiz); i++) {
        if (quiz_question(quiz, i)->variants) {
            return true;
        }
    }
    return false;
}

static void count_all(Export *export) {
    export->exercises = quiz_count(export->quiz);
    export->points = quiz_max_score(export->quiz);
    g_autoptr(GPtrArray) asked = quiz_all_asked(export->quiz);
    for (guint i = 0; i < asked->len; i++) {
        export->failures += ((const Question *)asked->pdata[i])->problem != NULL;
    }
    const Quiz *quiz = export->quiz;
    if (has_variants(quiz) &&
        quiz->deals[TO_STUDENTS]->hands->len + quiz->deals[TO_PAPERS]->hands->len == 0) {
        terminal_message("warning",
                         "the variants have not been dealt, so answers to them would be withheld. "
                         "Run `loopgrade handout` with --roster or --versions, and export again.");
    }
}

static bool write_keys(Export *export, FILE *stream, GError **error G_GNUC_UNUSED) {
    g_autofree char *keys = keys_file_text(export->quiz);
    fputs(keys, stream);
    count_all(export);
    return true;
}

static bool write_autograder(Export *export, FILE *stream, GError **error) {
    // Full feedback gives every answer away, to a student who can still upload again.
    const char *by_default = export->level == FEEDBACK_FULL ? "after_published" : "visible";
    g_autofree char *keys = keys_file_text(export->quiz);
    g_autofree char *options =
        g_strdup_printf("--feedback=%s\n--visibility=%s\n", feedback_level_name(export->level),
                        export->visibility ? export->visibility : by_default);
    count_all(export);
    return autograder_write(stream, keys, options, error);
}

static bool write_questions(Export *export, FILE *stream, GError **error) {
    const LmsFormat *format = export->target->lms;
    g_autofree char *folder = g_canonicalize_filename(export->course, NULL);
    g_autofree char *title = g_path_get_basename(folder);
    g_autoptr(LmsQuiz) questions =
        export_questions(export->quiz, title, format, export->level, &export->failures, error);
    if (!questions) {
        return false;
    }
    export->exercises = questions->groups->len;
    export->points = lms_quiz_points(questions);
    return format->write(stream, questions, error);
}

static const Target TARGETS[] = {
    {"keys", "keys.json", write_keys, .mark = "{\"kind\":\"loopgrade-keys\""},
    {"gradescope", "autograder.zip", write_autograder, .takes_feedback = true,
     .takes_visibility = true, .mark = "program/loopgrade"},
    {"moodle", "moodle.xml", write_questions, .takes_feedback = true, .lms = &MOODLE_QUIZ,
     .next = "Import it into a question bank as Moodle XML, and add the questions to a quiz."},
    {"qti", "qti.zip", write_questions, .takes_feedback = true, .lms = &QTI_QUIZ,
     .next = "Import it into a Canvas course as a QTI .zip file."},
};

static const Target *find_target(const char *name, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(TARGETS); i++) {
        if (!name || g_ascii_strcasecmp(name, TARGETS[i].name) == 0) {
            return &TARGETS[i];
        }
    }
    problem(error, "--format takes keys, gradescope, moodle or qti, not \"%s\".", name);
    return NULL;
}

static bool read_flags(Export *export, const QuizFlags *flags, GError **error) {
    const Target *target = export->target;
    if ((flags->feedback || flags->visibility) && !target->takes_feedback) {
        return problem(error, "--feedback and --visibility do not go with the keys alone. Give "
                              "them to `grade`.");
    }
    if (flags->visibility && !target->takes_visibility) {
        return problem(error, "--visibility goes with --format gradescope. For a quiz, set in the "
                              "LMS when students see their results.");
    }
    export->visibility = flags->visibility;
    return quiz_flags_read_level(flags, &export->level, error) &&
           (export->level != FEEDBACK_FORMAT ||
            problem(error,
                    "with --feedback format, no scores would be recorded. To keep them "
                    "from students, use %s.",
                    target->lms ? "the quiz's settings" : "--visibility after_published"));
}

static char *target_path(const char *course, const char *out, const char *name) {
    if (!out) {
        g_autofree char *folder = course_path(course, "reports");
        return g_build_filename(folder, name, NULL);
    }
    bool is_folder = g_str_has_suffix(out, "/") || g_file_test(out, G_FILE_TEST_IS_DIR);
    return g_build_filename(out, is_folder ? name : NULL, NULL);
}

static bool write_export(Export *export, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(Output) output = output_new(folder, &EXPORT, error);
    if (!output) {
        return false;
    }
    if (export->target->mark && file_has_text(path, export->target->mark)) {
        output_adopt(output, name, false);
    }
    return export->target->write(export, output_open(output, name), error) &&
           output_commit(output, error);
}

static void print_result(const Export *export, const char *path) {
    g_autofree char *inert = terminal_text(path);
    printf("Wrote %s: %u exercise%s, worth %s in all", inert, export->exercises,
           plural(export->exercises), score_text(export->points).text);
    if (export->failures > 0) {
        printf("; %u %s", export->failures,
               export->target->lms ? "more left out" : "with no key, and so ungraded");
    }
    puts(".\nIt gives every answer away to whoever can read it.");
    if (export->target->next) {
        puts(export->target->next);
    }
}

Status export_command(int argc, char **argv) {
    g_auto(QuizFlags) flags = {0};
    g_autofree char *format = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &format,
         "keys (the default), gradescope, moodle or qti", "FORMAT"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The file to write", "FILE"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &flags.only, "Export only the exercises that match",
         "GLOB,..."},
        {"feedback", 0, 0, G_OPTION_ARG_STRING, &flags.feedback,
         "Not for keys: score, hint (the default) or full", "LEVEL"},
        {"visibility", 0, 0, G_OPTION_ARG_STRING, &flags.visibility,
         "For gradescope: when students see their results", "WHEN"},
        LOCALE_ENTRY,
        NO_CACHE_ENTRY(&flags.no_cache),
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "[COURSE]",
        .max_operands = 1,
        .summary = "Packs a course's keys into one file, from which `grade --keys` grades with no\n"
                   "compiler and no course; into the zip of a Gradescope autograder; or into a\n"
                   "quiz that Moodle or Canvas (qti) grades itself.",
        .description =
            "The file is keys.json, autograder.zip, moodle.xml or qti.zip in COURSE/reports\n"
            "by default. WHEN is visible, after_due_date, after_published or hidden; by\n"
            "default visible, or after_published with full feedback.\n\n"
            "Examples:\n"
            "  loopgrade export --only '0*' --out keys.json\n"
            "  loopgrade export --format gradescope --visibility after_due_date\n"
            "  loopgrade export --format moodle --only '1*' --out week-2.xml",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    g_autoptr(GError) error = NULL;
    Export export = {.target = find_target(format, &error),
                     .course = argc > 1 ? argv[1] : ".",
                     .level = FEEDBACK_HINT};
    if (!export.target || !read_flags(&export, &flags, &error)) {
        return command_fail(error);
    }
    g_autofree char *path = target_path(export.course, out, export.target->file);
    QuizNeeds needs = {.purpose = export.target->lms ? FOR_AN_LMS : FOR_KEYS_FILE,
                       .shows_orders = true};
    g_autoptr(Quiz) quiz = quiz_from_course(export.course, &flags, needs, &error);
    export.quiz = quiz;
    if (!quiz || !write_export(&export, path, &error)) {
        return command_fail(error);
    }
    print_result(&export, path);
    return export.failures > 0 ? STATUS_FOUND_PROBLEM : STATUS_DONE;
}
