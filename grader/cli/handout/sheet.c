#include "cli/handout/sheet.h"

#include "base/translate.h"
#include "cli/handout/box.h"
#include "cli/handout/choices.h"
#include "course/scenarios.h"
#include "explain/explain.h"
#include "key/code_key.h"
#include "key/lines.h"
#include "report/html/page.h"
#include "report/template.h"

extern const char cli_handout_answers_txt[], cli_handout_exercises_md[], cli_handout_rules_md[],
    cli_handout_sheet_html[], cli_handout_sheet_css[], cli_handout_sheet_js[];

struct Sheets {
    bool prefer_c;
    GHashTable *described; // from an Exercise to its values, as many copies may have it
    GString *printed;      // the markup of each copy
};

Sheets *sheets_new(bool prefer_c) {
    Sheets *sheets = g_new(Sheets, 1);
    *sheets =
        (Sheets){prefer_c, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cJSON_Delete),
                 g_string_new(NULL)};
    return sheets;
}

void sheets_free(Sheets *sheets) {
    g_hash_table_unref(sheets->described);
    g_string_free(sheets->printed, TRUE);
    g_free(sheets);
}

/* Short, and the same for the same text. The caller frees it. */
static char *digest(const char *text) {
    enum { DIGITS = 12 };
    char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    checksum[DIGITS] = '\0';
    return checksum;
}

/* The templates get these values and no others, so they cannot give an answer away. */
static void describe_exercise(cJSON *values, const HandedOut *each, bool prefer_c) {
    const Exercise *exercise = each->exercise;
    const Settings *settings = exercise->settings;
    bool in_c = !exercise->js_file || (prefer_c && exercise->c_file);
    const char *file = in_c ? exercise->c_file : exercise->js_file;
    const char *program = handout_program_text(each->files, exercise, file);
    cJSON_AddStringToObject(values, "name", exercise->name);
    cJSON_AddStringToObject(values, "title", settings->title ? settings->title : exercise->name);
    cJSON_AddStringToObject(values, "question", settings->question ? settings->question : "");
    cJSON_AddStringToObject(values, "file", file);
    cJSON_AddBoolToObject(values, "in_c", in_c);
    cJSON_AddBoolToObject(values, "is_module",
                          each->key && !in_c ? each->key->is_module
                                             : g_str_has_suffix(file, ".mjs"));
    cJSON_AddBoolToObject(values, "asks_all", settings->ask == ASK_ALL);
    cJSON_AddNumberToObject(values, "points", settings->points);
    cJSON_AddNumberToObject(values, "partial_percent", settings->partial_credit * 100);
    cJSON_AddBoolToObject(values, "all_or_nothing", settings->partial_credit == 0);
    html_take_text(values, "node_version", node_versions_text(settings_versions(settings)));
    if (settings->lag_ms != DEFAULT_LAG_MS) {
        cJSON_AddNumberToObject(values, "own_lag_ms", settings->lag_ms);
    }
    handout_describe_choices(values, each);
    g_autofree char *asked = g_strconcat(program, json_string(values, "choice_boxes"), NULL);
    html_take_text(values, "program_digest", digest(asked));
    html_add_listing(values, "listing", program);
    html_add_files(values, "files", each->key ? each->key->files : NULL);
}

static void describe_scenarios(cJSON *values, const Exercise *exercise) {
    g_auto(GStrv) paths = scenarios_of(exercise, NULL);
    cJSON *open = cJSON_AddArrayToObject(values, "scenarios");
    long hidden = 0;
    for (char **path = paths; path && *path; path++) {
        if (path_is_hidden(*path)) {
            hidden++;
        } else {
            cJSON_AddItemToArray(open, cJSON_CreateString(*path));
        }
    }
    html_add_count(values, "hidden", hidden);
}

static void add_answer_words(cJSON *values) {
    html_take_text(values, "or", answer_word(LINE_OR));
    html_take_text(values, "never_ends", answer_word(LINE_NEVER_ENDS));
    html_take_text(values, "crashes", answer_word(LINE_CRASHES));
    html_take_text(values, "nothing", answer_word(LINE_NOTHING));
}

static const cJSON *description_of(Sheets *sheets, const HandedOut *each) {
    cJSON *values = g_hash_table_lookup(sheets->described, each->exercise);
    if (!values) {
        values = cJSON_CreateObject();
        describe_exercise(values, each, sheets->prefer_c);
        g_hash_table_insert(sheets->described, (Exercise *)each->exercise, values);
    }
    return values;
}

static void add_addressee(cJSON *values, Addressee to) {
    html_take_text(values, "student", g_strdup(to.student));
    html_take_text(values, "student_name", g_strdup(to.name));
    html_take_text(values, "paper", g_strdup(to.paper));
}

static cJSON *describe_course(Sheets *sheets, const GArray *handed_out, Addressee to) {
    cJSON *values = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(values, "exercises");
    cJSON *code_list = cJSON_AddArrayToObject(values, "code_exercises");
    g_autoptr(GString) names = g_string_new(to.student ? to.student : to.paper);
    bool any_in_c = false;
    bool any_asks_which = false;
    bool tells_lag = false;
    double points = 0;
    for (guint i = 0; i < handed_out->len; i++) {
        const HandedOut *each = &g_array_index(handed_out, HandedOut, i);
        cJSON *item = cJSON_Duplicate(description_of(sheets, each), true);
        points += each->exercise->settings->points;
        if (each->exercise->settings->ask == ASK_CODE) {
            describe_scenarios(item, each->exercise);
            cJSON_AddItemToArray(code_list, item);
            continue;
        }
        cJSON_AddItemToArray(list, item);
        cJSON_AddNumberToObject(item, "number", i + 1);
        cJSON_AddNumberToObject(item, "rows", paper_box_rows(each, handed_out));
        g_string_append_printf(names, "%s/", each->exercise->name);
        any_in_c |= json_is_true(item, "in_c");
        any_asks_which |= json_is_true(item, "asks_which");
        // It is told for the whole sheet: beside one exercise, it would give a race away.
        tells_lag |= !each->key || lag_matters(each->key) || json_field(item, "own_lag_ms");
    }
    cJSON_AddBoolToObject(values, "any_in_c", any_in_c);
    cJSON_AddBoolToObject(values, "any_asks_which", any_asks_which);
    cJSON_AddBoolToObject(values, "tells_lag", tells_lag);
    cJSON_AddNumberToObject(values, "lag_ms", DEFAULT_LAG_MS);
    cJSON_AddNumberToObject(values, "total_points", points);
    cJSON_AddNumberToObject(values, "count", cJSON_GetArraySize(list));
    cJSON_AddBoolToObject(values, "any_asks_code", code_list->child != NULL);
    // Code needs no answers.txt, unless that has to say which paper it is for.
    bool has_answers = list->child || to.paper;
    cJSON_AddBoolToObject(values, "has_answers", has_answers);
    cJSON_AddStringToObject(values, "headline",
                            has_answers ? _("What does it print?")
                                        : _("Exercises that ask for code"));
    html_take_text(values, "sheet_digest", digest(names->str));
    add_answer_words(values);
    add_addressee(values, to);
    return values;
}

/* The rules are written once, in the little Markdown that this reads: headings, indented examples
 * and paragraphs. */
static void add_rules(cJSON *values, const char *markdown) {
    cJSON *sections = cJSON_AddArrayToObject(values, "rules");
    cJSON *blocks = NULL;
    g_auto(GStrv) paragraphs = g_strsplit(markdown, "\n\n", -1);
    for (char **text = paragraphs; *text; text++) {
        if (g_str_has_prefix(*text, "## ")) {
            cJSON *section = json_append_object(sections);
            cJSON_AddStringToObject(section, "heading", *text + strlen("## "));
            blocks = cJSON_AddArrayToObject(section, "blocks");
        } else if (blocks && g_str_has_prefix(*text, "    ")) {
            cJSON_AddStringToObject(json_append_object(blocks), "example", *text);
        } else if (blocks && **text) {
            cJSON_AddStringToObject(json_append_object(blocks), "paragraph", *text);
        }
    }
}

GTree *sheets_make_copy(Sheets *sheets, const GArray *handed_out, Addressee to) {
    GTree *files = handout_files_new();
    for (guint i = 0; i < handed_out->len; i++) {
        handout_files_add_all(files, "", g_array_index(handed_out, HandedOut, i).files);
    }
    g_autoptr(cJSON) values = describe_course(sheets, handed_out, to);

    GString *readme = g_string_new(NULL);
    template_text(readme, cli_handout_rules_md, values);
    add_rules(values, readme->str);
    template_text(readme, cli_handout_exercises_md, values);
    handout_files_add(files, "README.md", readme);

    bool has_answers = json_is_true(values, "has_answers");
    if (has_answers) {
        GString *answers = g_string_new(NULL);
        template_text(answers, cli_handout_answers_txt, values);
        handout_files_add(files, "answers.txt", answers);
    }

    GString *sheet = g_string_new(NULL);
    Page page = {.title = json_string(values, "headline"),
                 .body = cli_handout_sheet_html,
                 .style = cli_handout_sheet_css,
                 .script = has_answers ? cli_handout_sheet_js : NULL};
    html_page(sheet, &page, values);
    handout_files_add(files, "sheet.html", sheet);

    cJSON_AddTrueToObject(values, "is_printed");
    template_html(sheets->printed, cli_handout_sheet_html, values);
    return files;
}

GString *sheets_to_print(const Sheets *sheets) {
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddItemToObject(values, "copies", cJSON_CreateStringReference(sheets->printed->str));
    GString *markup = g_string_new(NULL);
    Page page = {.title = _("What does it print?"),
                 .body = "<main>{{&copies}}</main>",
                 .style = cli_handout_sheet_css};
    html_page(markup, &page, values);
    return markup;
}
