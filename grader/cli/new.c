/* loopgrade new: a course or an exercise to start from. */
#include "cli/cli.h"

#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "report/output.h"
#include "report/template.h"

extern const char cli_new_exercise_c[], cli_new_exercise_js[], cli_new_exercise_json[],
    cli_new_reference_txt[];

#define FIRST_EXERCISE "01-first"
#define REFERENCE_FOLDER "solutions/reference"

static const OutputKind STARTER = {.name = "new exercise", .manner = OUTPUT_STARTER};

typedef struct {
    bool c, js;
} Languages;

typedef struct {
    const char *course; // "" for the working folder
    Output *output;
    GString *created; // a line for each file
} Progress;

static bool read_languages(const char *name, Languages *languages, GError **error) {
    name = name ? name : LOOPGRADE_JAVASCRIPT ? "js" : "c";
    bool both = g_str_equal(name, "both");
    *languages = (Languages){both || g_str_equal(name, "c"), both || g_str_equal(name, "js")};
    if (!languages->c && !languages->js) {
        return problem(error, "--language must be js, c or both, not \"%s\".", name);
    }
    if (languages->js && !LOOPGRADE_JAVASCRIPT) {
        return problem(error, "this build has no QuickJS, so it cannot run JavaScript. Use "
                              "--language c, or build it again with grader/dev.");
    }
    return true;
}

/* Students type the name as a file name or a heading. */
static bool check_name(const char *name, GError **error) {
    if (!g_utf8_validate(name, -1, NULL) ||
        !g_regex_match_simple("^[\\pL\\pN][\\pL\\pM\\pN_-]{0,59}\\z", name, 0, 0)) {
        return problem(error,
                       "\"%s\" cannot name an exercise. Use up to 60 letters, digits, - and _, "
                       "as in 02-two-timers.",
                       name);
    }
    if (g_ascii_strcasecmp(name, "answers") == 0) {
        return problem(error, "answers.txt holds a student's answers to all exercises, so none "
                              "can be named \"answers\". Choose another name.");
    }
    return true;
}

/* Answers find their exercise whatever the letter case, so names must differ by more than that. */
static bool check_name_is_free(const char *course, const char *subfolder, const char *name,
                               GError **error) {
    g_autofree char *folder = g_build_filename(course, subfolder, NULL);
    g_auto(GStrv) names = folder_names(folder, NULL);
    g_autofree char *folded = g_utf8_casefold(name, -1);
    for (char **other = names; other && *other; other++) {
        g_autofree char *valid = g_utf8_make_valid(*other, -1);
        g_autofree char *other_folded = g_utf8_casefold(valid, -1);
        if (g_str_equal(folded, other_folded)) {
            return problem(error, "%s/%s exists already. Choose another name.", folder, valid);
        }
    }
    return true;
}

static void add_file(Progress *progress, const char *folder, const char *file, const char *text) {
    g_autofree char *name = g_build_filename(folder, file, NULL);
    g_autofree char *path = g_build_filename(progress->course, name, NULL);
    g_autofree char *inert = terminal_text(path);
    output_write(progress->output, name, text, strlen(text));
    g_string_append_printf(progress->created, "Created %s\n", inert);
}

/* A sheet's columns can name exercises by title, so each gets its own: "Two timers" for
 * 02-two-timers. */
static char *settings_text(const char *name) {
    size_t number = strspn(name, G_CSET_DIGITS "-_");
    g_autofree char *title = g_strdelimit(g_strdup(name[number] ? name + number : name), "-_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddStringToObject(values, "title", title);
    GString *text = g_string_new(NULL);
    template_text(text, cli_new_exercise_json, values);
    return g_string_free(text, FALSE);
}

static bool add_exercise(Progress *progress, const char *name, Languages languages,
                         GError **error) {
    g_autofree char *folder = g_build_filename("exercises", name, NULL);
    g_autofree char *answer = g_strconcat(name, ".txt", NULL);
    progress->output = output_new(*progress->course ? progress->course : ".", &STARTER, error);
    if (!progress->output || !check_name_is_free(progress->course, "exercises", name, error) ||
        !check_name_is_free(progress->course, REFERENCE_FOLDER, answer, error)) {
        return false;
    }
    if (languages.js) {
        add_file(progress, folder, "exercise.js", cli_new_exercise_js);
    }
    if (languages.c) {
        add_file(progress, folder, "exercise.c", cli_new_exercise_c);
    }
    g_autofree char *settings = settings_text(name);
    add_file(progress, folder, "exercise.json", settings);
    add_file(progress, REFERENCE_FOLDER, answer, cli_new_reference_txt);
    return true;
}

static bool has(const Progress *progress, const char *name) {
    g_autofree char *path = g_build_filename(progress->course, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool new_course(Progress *progress, Languages languages, GError **error) {
    if (has(progress, "exercises")) {
        return problem(error, "%s is a course already. Add to it with `loopgrade new exercise`.",
                       *progress->course ? progress->course : "this folder");
    }
    if (!add_exercise(progress, FIRST_EXERCISE, languages, error)) {
        return false;
    }
    if (!has(progress, ".gitignore")) {
        add_file(progress, "", ".gitignore", "/handout/\n/reports/\n");
    }
    return true;
}

static bool new_exercise(Progress *progress, const char *name, Languages languages,
                         GError **error) {
    if (!has(progress, "exercises")) {
        return problem(error,
                       "%s has no exercises/. Name a course after the exercise's name, or start "
                       "one with `loopgrade new course`.",
                       *progress->course ? progress->course : "this folder");
    }
    return check_name(name, error) && add_exercise(progress, name, languages, error);
}

static bool create(Progress *progress, int argc, char **argv, Languages languages, GError **error) {
    if (g_str_equal(argv[1], "course") && argc <= 3) {
        progress->course = argc == 3 ? argv[2] : "";
        return new_course(progress, languages, error);
    }
    if (g_str_equal(argv[1], "exercise") && argc >= 3) {
        progress->course = argc == 4 ? argv[3] : "";
        return new_exercise(progress, argv[2], languages, error);
    }
    return problem(error, "say what to start: `loopgrade new course [DIR]` or `loopgrade new "
                          "exercise NAME [COURSE]`.");
}

Status new_command(int argc, char **argv) {
    g_autofree char *language = NULL;
    const GOptionEntry options[] = {
        {"language", 0, 0, G_OPTION_ARG_STRING, &language,
         "js, c or both (default: js, if it is built in)", "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    const Usage usage = {
        .operands = "course [DIR] | exercise NAME [COURSE]",
        .min_operands = 1,
        .max_operands = 3,
        .summary = "Starts a course, or adds an exercise to one, with its settings and its\n"
                   "reference answer. It passes `check` as it is. No file is ever overwritten.",
        .description = "Examples:\n"
                       "  loopgrade new course my-course\n"
                       "  loopgrade new exercise 02-timers my-course --language c",
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    g_autoptr(GString) created = g_string_new(NULL);
    Progress progress = {.created = created};
    g_autoptr(GError) error = NULL;
    Languages languages;
    bool is_done = read_languages(language, &languages, &error) &&
                   create(&progress, argc, argv, languages, &error) &&
                   output_commit(progress.output, &error);
    output_free(progress.output);
    if (!is_done) {
        return command_fail(error);
    }
    printf(
        "%s\nEdit the program, its settings and its reference answer. Then `loopgrade run` shows\n"
        "what it can print, and `loopgrade check` tests the course.\n",
        created->str);
    return STATUS_DONE;
}
