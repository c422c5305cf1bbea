#include "cli/handout/sheet.h"

#include "report/html/page.h"
#include "report/template.h"

extern const char cli_handout_answers_txt[], cli_handout_exercises_md[], cli_handout_rules_md[],
    cli_handout_sheet_html[], cli_handout_sheet_css[];

/* The templates get these values and no others, so they cannot give an answer away. */
static void describe_exercise(cJSON *values, GTree *files, const Exercise *exercise,
                              bool prefer_c) {
    const Settings *settings = exercise->settings;
    bool in_c = !exercise->js_file || (prefer_c && exercise->c_file);
    const char *file = in_c ? exercise->c_file : exercise->js_file;
    cJSON_AddStringToObject(values, "name", exercise->name);
    cJSON_AddStringToObject(values, "title", settings->title ? settings->title : exercise->name);
    cJSON_AddStringToObject(values, "question", settings->question ? settings->question : "");
    cJSON_AddStringToObject(values, "file", file);
    cJSON_AddBoolToObject(values, "in_c", in_c);
    cJSON_AddBoolToObject(values, "is_module", g_str_has_suffix(file, ".mjs"));
    cJSON_AddBoolToObject(values, "asks_all", settings->ask == ASK_ALL);
    cJSON_AddNumberToObject(values, "points", settings->points);
    cJSON_AddBoolToObject(values, "one_point", settings->points == 1);
    cJSON_AddNumberToObject(values, "partial_percent", settings->partial_credit * 100);
    cJSON_AddBoolToObject(values, "all_or_nothing", settings->partial_credit == 0);
    cJSON_AddNumberToObject(values, "node_version", settings->node_version);
    cJSON_AddNumberToObject(values, "lag_ms", settings->lag_ms);
    html_add_listing(values, "listing", handout_program_text(files, exercise, file));
}

static cJSON *describe_course(GTree *files, const GPtrArray *exercises, bool prefer_c) {
    cJSON *values = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(values, "exercises");
    bool any_in_c = false;
    double points = 0;
    for (guint i = 0; i < exercises->len; i++) {
        const Exercise *exercise = exercises->pdata[i];
        cJSON *item = json_append_object(list);
        describe_exercise(item, files, exercise, prefer_c);
        any_in_c = any_in_c || json_is_true(item, "in_c");
        points += exercise->settings->points;
    }
    cJSON_AddBoolToObject(values, "any_in_c", any_in_c);
    cJSON_AddNumberToObject(values, "total_points", points);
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

void handout_add_sheet(GTree *files, const GPtrArray *exercises, bool prefer_c) {
    g_autoptr(cJSON) values = describe_course(files, exercises, prefer_c);

    GString *readme = g_string_new(NULL);
    template_text(readme, cli_handout_rules_md, values);
    add_rules(values, readme->str);
    template_text(readme, cli_handout_exercises_md, values);
    handout_files_add(files, "README.md", readme);

    GString *answers = g_string_new(NULL);
    template_text(answers, cli_handout_answers_txt, values);
    handout_files_add(files, "answers.txt", answers);

    GString *sheet = g_string_new(NULL);
    Page page = {.title = "What does it print?",
                 .body = cli_handout_sheet_html,
                 .style = cli_handout_sheet_css};
    html_page(sheet, &page, values);
    handout_files_add(files, "sheet.html", sheet);
}
