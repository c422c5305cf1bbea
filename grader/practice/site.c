#include "practice/site.h"

#include "base/translate.h"
#include "explain/misconceptions.h"
#include "grading/forecast.h"
#include "practice/offer.h"
#include "report/html/page.h"
#include "report/html/stepper.h"
#include "source/comments.h"

extern const char report_stepper_css[], report_stepper_mjs[], practice_site_html[],
    practice_program_html[], practice_site_css[], practice_lines_mjs[], practice_reader_mjs[],
    practice_judge_mjs[], practice_dom_mjs[], practice_course_mjs[], practice_progress_mjs[],
    practice_tiles_mjs[], practice_editor_mjs[], practice_predict_mjs[], practice_play_mjs[],
    practice_site_mjs[];

struct Site {
    bool keeps_comments;
    cJSON *values;              // for the template; it owns the next two
    cJSON *exercises, *beliefs; // arrays
    cJSON *last;                // of the exercises; or NULL
    bool tells_lag, has_c;
};

Site *site_new(bool keeps_comments) {
    Site *site = g_new0(Site, 1);
    site->keeps_comments = keeps_comments;
    site->values = cJSON_CreateObject();
    site->exercises = cJSON_AddArrayToObject(site->values, "exercises");
    site->beliefs = cJSON_AddArrayToObject(site->values, "beliefs");
    return site;
}

void site_free(Site *site) {
    cJSON_Delete(site->values);
    g_free(site);
}

guint site_exercise_count(const Site *site) {
    return (guint)cJSON_GetArraySize(site->exercises);
}

/* Adds JSON that can stand inside a script element. */
static void add_data(cJSON *values, const char *name, const cJSON *data) {
    char *json = cJSON_PrintUnformatted(data);
    GString *text = g_string_new(NULL);
    for (const char *at = json; *at; at++) {
        g_string_append_len(text, *at == '<' ? "\\u003c" : at, *at == '<' ? -1 : 1);
    }
    cJSON_free(json);
    html_take_text(values, name, g_string_free(text, false));
}

/* The caller frees it. */
static char *as_shown(const Site *site, const char *name, const char *text) {
    return text && is_code_name(name) && !site->keeps_comments
               ? without_comments(text, language_of(name))
               : g_strdup(text);
}

static void add_sources(cJSON *values, const Site *site, const Key *key) {
    g_autofree char *source = as_shown(site, key->source_name, key->source);
    html_add_listing(values, "listing", source);
    g_autoptr(Key) shown = key_new();
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        g_autofree char *text = as_shown(site, file->path, file->text);
        key_add_file(shown, file->path, text);
    }
    html_add_files(values, "files", shown->files);

    // Progress goes by the program, so that it outlasts a new site but not a changed question.
    enum { DIGITS = 12 };
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, source, -1);
    html_take_text(values, "digest", g_strndup(digest, DIGITS));
}

static void add_runs(cJSON *values, const Key *key, const cJSON *forecast) {
    cJSON *runs = cJSON_AddArrayToObject(values, "runs");
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, json_field(forecast, "orders")) {
        int index = json_int(order, "run", -1);
        if (index >= 0) {
            cJSON *run = json_append_object(runs);
            cJSON_AddNumberToObject(run, "index", index);
            html_take_text(run, "steps", html_steps(key, key->orders->pdata[index]));
        }
    }
}

static void list_belief(Site *site, const char *id) {
    const cJSON *listed = NULL;
    cJSON_ArrayForEach(listed, site->beliefs) {
        if (g_str_equal(json_string(listed, "id"), id)) {
            return;
        }
    }
    cJSON *item = json_append_object(site->beliefs);
    cJSON_AddStringToObject(item, "id", id);
    cJSON_AddStringToObject(item, "belief", misconception_belief(id));
    cJSON_AddStringToObject(item, "correction", misconception_correction(id));
}

static void add_beliefs(cJSON *values, Site *site, const cJSON *forecast) {
    cJSON *tested = cJSON_AddArrayToObject(values, "tested");
    const cJSON *belief = NULL;
    cJSON_ArrayForEach(belief, json_field(forecast, "beliefs")) {
        list_belief(site, json_string(belief, "id"));
        if (json_is_true(belief, "isTested")) {
            cJSON_AddItemToArray(tested, cJSON_CreateString(json_string(belief, "id")));
        }
    }
}

static void add_question(cJSON *values, const Settings *settings, const Key *key) {
    html_add_paragraphs(values, "question", settings->question);
    html_add_paragraphs(values, "explanation", settings->explanation);
    cJSON_AddBoolToObject(values, "asks_all", settings->ask == ASK_ALL);
    cJSON_AddBoolToObject(values, "asks_one", settings->ask == ASK_ONE);
    cJSON_AddStringToObject(values, "source_name", key->source_name);
    cJSON_AddNumberToObject(values, "node_version", key->node_version);
    cJSON_AddBoolToObject(values, "is_module", key->is_module);
    if (key->lag_ms != DEFAULT_LAG_MS) {
        cJSON_AddNumberToObject(values, "own_lag_ms", key->lag_ms);
    }
}

/* The list of the exercise's programs, which is begun if need be. */
static cJSON *programs_of(Site *site, const Exercise *exercise) {
    if (!site->last || !g_str_equal(json_string(site->last, "name"), exercise->name)) {
        const char *title = exercise->settings->title;
        site->last = json_append_object(site->exercises);
        cJSON_AddStringToObject(site->last, "name", exercise->name);
        cJSON_AddStringToObject(site->last, "title", title ? title : exercise->name);
        cJSON_AddNumberToObject(site->last, "number", site_exercise_count(site));
        cJSON_AddArrayToObject(site->last, "programs");
    }
    return json_field(site->last, "programs");
}

bool site_add(Site *site, const Exercise *exercise, const Key *key, GError **error) {
    g_autoptr(Rubric) rubric = rubric_new(key, exercise->settings, error);
    g_autoptr(cJSON) forecast = rubric ? forecast_new(rubric, error) : NULL;
    if (!forecast) {
        return false;
    }
    cJSON_AddItemToObject(forecast, "offer", offer_new(key));
    g_autoptr(cJSON) values = cJSON_CreateObject();
    html_take_text(values, "label", exercise_label(exercise->name, exercise->variant));
    add_question(values, exercise->settings, key);
    add_sources(values, site, key);
    add_runs(values, key, forecast);
    add_beliefs(values, site, forecast);
    add_data(values, "forecast", forecast);
    g_autofree char *markup = html_fragment(practice_program_html, values);
    cJSON_AddItemToArray(programs_of(site, exercise), cJSON_CreateString(markup));
    // It is told for the whole site: beside one exercise, it would give a race away.
    site->tells_lag |= lag_matters(key) || key->lag_ms != DEFAULT_LAG_MS;
    site->has_c |= language_of(key->source_name) == LANGUAGE_C;
    return true;
}

char *site_page(const Site *site) {
    g_autoptr(cJSON) values = cJSON_Duplicate(site->values, true);
    g_autoptr(cJSON) words = forecast_words();
    add_data(values, "words", words);
    cJSON_AddNumberToObject(values, "count", site_exercise_count(site));
    cJSON_AddBoolToObject(values, "tells_lag", site->tells_lag);
    cJSON_AddNumberToObject(values, "lag_ms", DEFAULT_LAG_MS);
    cJSON_AddBoolToObject(values, "any_in_c", site->has_c);
    // Marks for the script to fill in. As tags, they are safe from a slip in a translation.
    cJSON_AddStringToObject(values, "number_mark", "{0}");
    cJSON_AddStringToObject(values, "text_mark", "{1}");
    html_take_text(values, "stepper_template", html_stepper_template());

    g_autofree char *style = g_strconcat(report_stepper_css, practice_site_css, NULL);
    g_autofree char *script = html_script((const char *[]){
        report_stepper_mjs, practice_lines_mjs, practice_reader_mjs, practice_judge_mjs,
        practice_dom_mjs, practice_course_mjs, practice_progress_mjs, practice_tiles_mjs,
        practice_editor_mjs, practice_predict_mjs, practice_play_mjs, practice_site_mjs, NULL});
    GString *page = g_string_new(NULL);
    html_page(page, &(Page){_("What does it print?"), practice_site_html, style, script, false},
              values);
    return g_string_free(page, false);
}
