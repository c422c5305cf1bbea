/* loopgrade new: a course or an exercise to start from. */
#include "cli/cli.h"

#include "base/catalogues.h"
#include "base/files.h"
#include "base/problem.h"
#include "base/terminal.h"
#include "base/translate.h"
#include "cli/generated.h"
#include "explain/misconceptions.h"
#include "generate/invent.h"
#include "generate/motifs.h"
#include "report/template.h"

extern const char cli_new_exercise_c[], cli_new_exercise_js[], cli_new_exercise_json[],
    cli_new_reference_txt[];
extern const char cli_new_code_starter_js[], cli_new_code_open_js[], cli_new_code_hidden_js[],
    cli_new_code_settings_json[], cli_new_code_reference_js[];

#define FIRST_EXERCISE "01-first"
#define REFERENCE_FOLDER "solutions/reference"

static const OutputKind STARTER = {.name = "new exercise", .manner = OUTPUT_STARTER};

typedef struct {
    bool c, js;
} Languages;

/* The options that make an exercise to order, as typed. Owns its strings. */
typedef struct {
    char **catches, *lines, *count, *seed;
    gboolean races;
} Wishes;

static void wishes_clear(Wishes *wishes) {
    g_strfreev(wishes->catches);
    g_free(wishes->lines);
    g_free(wishes->count);
    g_free(wishes->seed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Wishes, wishes_clear)

typedef struct {
    const char *course; // "" for the working folder
    const Wishes *wishes;
    bool asks_code;
    Output *output;
    GString *created; // a line for each file
    VariantWriter variants;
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
static char *title_of(const char *name) {
    size_t number = strspn(name, G_CSET_DIGITS "-_");
    char *title = g_strdelimit(g_strdup(name[number] ? name + number : name), "-_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}

static void add_settings(Progress *progress, const char *name, const char *template) {
    g_autofree char *folder = g_build_filename("exercises", name, NULL);
    g_autofree char *title = title_of(name);
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddStringToObject(values, "title", title);
    g_autoptr(GString) settings = g_string_new(NULL);
    template_text(settings, template, values);
    add_file(progress, folder, "exercise.json", settings->str);
}

static void add_code_starter(Progress *progress, const char *name) {
    g_autofree char *folder = g_build_filename("exercises", name, NULL);
    g_autofree char *reference = g_strconcat(name, ".js", NULL);
    add_file(progress, folder, "exercise.js", cli_new_code_starter_js);
    add_settings(progress, name, cli_new_code_settings_json);
    add_file(progress, folder, "tests/two-files.js", cli_new_code_open_js);
    add_file(progress, folder, "tests/hidden/missing-file.js", cli_new_code_hidden_js);
    add_file(progress, REFERENCE_FOLDER, reference, cli_new_code_reference_js);
}

static bool read_ask(const char *ask, Languages languages, Progress *progress, GError **error) {
    progress->asks_code = ask && g_ascii_strcasecmp(ask, "code") == 0;
    if (ask && !progress->asks_code) {
        return problem(error, "--ask takes code, not \"%s\". Set any other kind in exercise.json.",
                       ask);
    }
    return !ask || !(languages.c || progress->wishes->catches) ||
           problem(error, "--ask code is for JavaScript alone, and does not go with --catches.");
}

static void add_starter(Progress *progress, const char *name, Languages languages) {
    g_autofree char *folder = g_build_filename("exercises", name, NULL);
    g_autofree char *answer = g_strconcat(name, ".txt", NULL);
    if (languages.js) {
        add_file(progress, folder, "exercise.js", cli_new_exercise_js);
    }
    if (languages.c) {
        add_file(progress, folder, "exercise.c", cli_new_exercise_c);
    }
    add_settings(progress, name, cli_new_exercise_json);
    add_file(progress, REFERENCE_FOLDER, answer, cli_new_reference_txt);
}

/* Each id once, from any number of lists. For g_strfreev. */
static char **ids_in(char **lists) {
    g_autofree char *all = g_strjoinv(",", lists);
    g_auto(GStrv) typed = g_strsplit_set(all, ", ", -1);
    char **ids = g_new0(char *, g_strv_length(typed) + 1);
    for (char **id = typed, **next = ids; *id; id++) {
        g_autofree char *lower = g_ascii_strdown(*id, -1);
        if (*lower && !g_strv_contains((const char *const *)ids, lower)) {
            *next++ = g_steal_pointer(&lower);
        }
    }
    return ids;
}

/* It gives the rules that the exercise is about, so it holds for any variant. `words` is NULL for
 * English. */
static void add_explanation(cJSON *by_locale, const MessageCatalogue *words, char **ids) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (char **id = ids; *id; id++) {
        const Misconception *mistake = misconception_named(*id);
        if (mistake) {
            g_string_append(text, text->len > 0 ? "\n" : "");
            g_string_append_printf(text, translate_with(words, N_("A common mistake: “%1$s” %2$s")),
                                   translate_with(words, mistake->belief),
                                   translate_with(words, mistake->correction));
        }
    }
    cJSON_AddStringToObject(by_locale, words ? words->locale : SOURCE_LOCALE, text->str);
}

static cJSON *settings_to_order(const char *name, char **ids, bool races) {
    g_autofree char *title = title_of(name);
    cJSON *fields = cJSON_CreateObject();
    cJSON_AddStringToObject(fields, "title", title);
    cJSON *explanation = cJSON_AddObjectToObject(fields, "explanation");
    add_explanation(explanation, NULL, ids);
    for (const MessageCatalogue *words = MESSAGE_CATALOGUES; words->locale; words++) {
        add_explanation(explanation, words, ids);
    }
    cJSON_AddNumberToObject(fields, "points", 1);
    cJSON_AddStringToObject(fields, "ask", races ? "all" : "one");
    return fields;
}

static void add_invention(Progress *progress, const char *name, const Candidate *program,
                          const cJSON *fields) {
    static const char *const SOURCES[] = {"exercise.js", "exercise.mjs", "exercise.c", NULL};
    g_autofree char *folder = g_build_filename("exercises", name, NULL);
    for (const char *const *source = SOURCES; *source; source++) {
        GBytes *text = g_hash_table_lookup(program->files, *source);
        if (text) {
            add_file(progress, folder, *source, g_bytes_get_data(text, NULL));
        }
    }
    g_autofree char *settings = settings_file_text(fields);
    add_file(progress, folder, "exercise.json", settings);
    g_autofree char *file = g_strconcat(name, ".txt", NULL);
    g_autofree char *answer = rubric_model_answer(program->rubric);
    add_file(progress, REFERENCE_FOLDER, file, answer);
}

static bool add_to_order(Progress *progress, const char *name, Languages languages,
                         GError **error) {
    const Wishes *wishes = progress->wishes;
    int lines = ANY_LINES;
    VaryRequest request = {0};
    g_auto(GStrv) ids = ids_in(wishes->catches);
    if (!command_number("--lines", wishes->lines, FEWEST_LINES, MOST_LINES, &lines, error) ||
        !vary_request_read(&request, wishes->count, wishes->seed, error)) {
        return false;
    }
    if (!*ids) {
        return problem(error, "--catches needs a misconception, such as promise-before-tick.");
    }
    g_autoptr(cJSON) fields = settings_to_order(name, ids, wishes->races);
    g_autoptr(Settings) settings = settings_from_json(fields, "exercise.json", error);
    Commission commission = {
        .catches = (const char *const *)ids,
        .lines = (guint)lines,
        .races = wishes->races,
        .languages = {[LANGUAGE_JAVASCRIPT] = languages.js, [LANGUAGE_C] = languages.c},
        .seed = wishes->seed ? request.seed : g_str_hash(name),
        .settings = settings};
    g_autoptr(Candidate) program = settings ? invent(commission, error) : NULL;
    if (!program) {
        return false;
    }
    add_invention(progress, name, program, fields);
    g_autofree char *folder = g_build_filename("exercises", name, VARIANTS_FOLDER, NULL);
    progress->variants.output = progress->output;
    return request.count == 0 ||
           variants_write(&progress->variants, folder, program, request, error);
}

static bool add_exercise(Progress *progress, const char *name, Languages languages,
                         GError **error) {
    g_autofree char *answer = g_strconcat(name, ".txt", NULL);
    progress->output = output_new(*progress->course ? progress->course : ".", &STARTER, error);
    if (!progress->output || !check_name_is_free(progress->course, "exercises", name, error) ||
        !check_name_is_free(progress->course, REFERENCE_FOLDER, answer, error)) {
        return false;
    }
    if (progress->wishes->catches) {
        return add_to_order(progress, name, languages, error);
    }
    if (progress->asks_code) {
        add_code_starter(progress, name);
    } else {
        add_starter(progress, name, languages);
    }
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
        add_file(progress, "", ".gitignore", "/handout/\n/practice/\n/reports/\n");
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
    const Wishes *wishes = progress->wishes;
    if (!wishes->catches && (wishes->lines || wishes->races || wishes->count || wishes->seed)) {
        return problem(error, "--lines, --races, --count and --seed need --catches. For variants "
                              "of your own program, use `loopgrade vary`.");
    }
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

/* The caller frees it. */
static char *describe_new(void) {
    enum { COLUMNS = 2, WIDTH = 28 };
    GString *text = g_string_new("Misconceptions:");
    int listed = 0;
    int padding = 0; // after the last one
    for (size_t i = 0; misconception_id(i); i++) {
        const char *id = misconception_id(i);
        if (!motif_named(id)->beyond) {
            bool begins_row = listed++ % COLUMNS == 0;
            g_string_append_printf(text, "%*s%s", begins_row ? 0 : padding,
                                   begins_row ? "\n  " : "", id);
            padding = WIDTH - (int)strlen(id);
        }
    }
    g_string_append(text,
                    "\n\nExamples:\n"
                    "  loopgrade new course my-course\n"
                    "  loopgrade new exercise 02-timers my-course --language c\n"
                    "  loopgrade new exercise 03-queues --catches tick-preempts-jobs --count 30");
    return g_string_free(text, FALSE);
}

Status new_command(int argc, char **argv) {
    g_autofree char *language = NULL;
    g_autofree char *ask = NULL;
    g_auto(Wishes) wishes = {0};
    const GOptionEntry options[] = {
        {"language", 0, 0, G_OPTION_ARG_STRING, &language,
         "js, c or both (default: js, if it is built in)", "NAME"},
        {"ask", 0, 0, G_OPTION_ARG_STRING, &ask, "code: students hand in a program", "KIND"},
        {"catches", 0, 0, G_OPTION_ARG_STRING_ARRAY, &wishes.catches,
         "Write a program that catches these misconceptions", "ID,..."},
        {"lines", 0, 0, G_OPTION_ARG_STRING, &wishes.lines,
         "Let it print N lines (default: 6 or more)", "N"},
        {"races", 0, 0, G_OPTION_ARG_NONE, &wishes.races,
         "Give it 2 to 6 orders, and ask for them all", NULL},
        {"count", 0, 0, G_OPTION_ARG_STRING, &wishes.count, "Write N variants of it too", "N"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &wishes.seed, "Another number gives another program",
         "S"},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *description = describe_new();
    const Usage usage = {
        .operands = "course [DIR] | exercise NAME [COURSE]",
        .min_operands = 1,
        .max_operands = 3,
        .summary = "Starts a course, or adds an exercise to one, with its settings and its\n"
                   "reference answer. It passes `check` as it is. No file is ever overwritten.",
        .description = description,
        .options = options,
    };
    if (!command_parse(&usage, &argc, &argv)) {
        return STATUS_FAILED;
    }
    g_autoptr(GString) created = g_string_new(NULL);
    Progress progress = {.wishes = &wishes, .created = created};
    g_autoptr(GError) error = NULL;
    Languages languages;
    bool is_done = read_languages(language, &languages, &error) &&
                   read_ask(ask, languages, &progress, &error) &&
                   create(&progress, argc, argv, languages, &error) &&
                   output_commit(progress.output, &error);
    output_free(progress.output);
    if (!is_done) {
        return command_fail(error);
    }
    fputs(created->str, stdout);
    if (progress.asks_code) {
        puts("\nEdit the starter, the scenarios and the reference. Then `loopgrade check` proves\n"
             "that the reference passes, and that the starter does not.");
        return STATUS_DONE;
    }
    if (wishes.catches) {
        return wishes.count ? variants_report(&progress.variants) : STATUS_DONE;
    }
    printf("\nEdit the program, its settings and its reference answer. Then `loopgrade run` shows\n"
           "what it can print, and `loopgrade check` tests the course.\n");
    return STATUS_DONE;
}
