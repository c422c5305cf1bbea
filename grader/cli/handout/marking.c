#include "cli/handout/marking.h"

#include "cli/key_findings.h"
#include "key/lines.h"
#include "report/html/choices.h"
#include "report/html/page.h"

extern const char cli_handout_marking_html[], cli_handout_marking_css[];

enum { MOST_ORDERS = 120 };

static const OutputKind MARKING = {.name = "marking", .manner = OUTPUT_LOOSE};

cJSON *marking_new(void) {
    cJSON *marking = cJSON_CreateObject();
    cJSON_AddArrayToObject(marking, "students");
    cJSON_AddArrayToObject(marking, "pages");
    return marking;
}

/* As a student would write it. The caller frees it. */
static char *written_order(const Order *order) {
    g_autofree char *lines = g_strjoinv("\n", order->lines);
    g_autofree char *ending = order->ending != ENDING_EXIT ? ending_row(order) : NULL;
    if (!*lines) {
        return g_strdup(ending ? ending : LINE_NOTHING);
    }
    return g_strjoin("\n", lines, ending, NULL);
}

static void add_key(cJSON *values, const Key *key) {
    cJSON *orders = cJSON_AddArrayToObject(values, "orders");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < key->orders->len; i++) {
        char *text = written_order(key->orders->pdata[i]);
        if (g_hash_table_add(seen, text) && g_hash_table_size(seen) <= MOST_ORDERS) {
            cJSON_AddItemToArray(orders, cJSON_CreateString(text));
        }
    }
    html_add_count(values, "unlisted", (long)g_hash_table_size(seen) - MOST_ORDERS);
}

static void add_setting(cJSON *values, const char *name, const GPtrArray *orders) {
    if (!orders || orders->len == 0) {
        return;
    }
    cJSON *list = cJSON_AddArrayToObject(cJSON_AddObjectToObject(values, name), "listed");
    for (guint i = 0; i < orders->len; i++) {
        g_autofree char *text = g_strjoinv("\n", orders->pdata[i]);
        cJSON_AddItemToArray(list, cJSON_CreateString(text));
    }
}

static void describe_program(cJSON *values, const HandedOut *each) {
    const Exercise *exercise = each->exercise;
    const Settings *settings = exercise->settings;
    cJSON_AddStringToObject(values, "title", settings->title ? settings->title : exercise->name);
    html_take_text(values, "variant", g_strdup(exercise->variant));
    html_take_text(values, "label", exercise_label(exercise->name, exercise->variant));
    cJSON_AddNumberToObject(values, "points", settings->points);
    cJSON_AddBoolToObject(values, "asks_all", settings->ask == ASK_ALL);
    if (each->key && settings->ask == ASK_WHICH) {
        g_autoptr(Rubric) rubric = rubric_new(each->key, settings, NULL);
        html_add_marked_choices(values, "choices", rubric, NULL);
    } else if (each->key && each->key->complete) {
        add_key(values, each->key);
    }
    add_setting(values, "required", settings->ask == ASK_ALL ? settings->required : NULL);
    add_setting(values, "also_accept", settings->also_accept);
}

static void add_page(cJSON *marking, const GArray *handed_out, const char *paper) {
    cJSON *page = json_append_object(json_field(marking, "pages"));
    html_take_text(page, "paper", g_strdup(paper));
    cJSON *programs = cJSON_AddArrayToObject(page, "programs");
    for (guint i = 0; i < handed_out->len; i++) {
        const HandedOut *each = &g_array_index(handed_out, HandedOut, i);
        if (each->exercise->settings->ask != ASK_CODE) {
            describe_program(json_append_object(programs), each);
        }
    }
}

void marking_add_programs(cJSON *marking, const GArray *handed_out) {
    add_page(marking, handed_out, NULL);
}

void marking_add_copy(cJSON *marking, const GArray *handed_out, Addressee to) {
    if (to.paper) {
        add_page(marking, handed_out, to.paper);
        return;
    }
    cJSON *row = json_append_object(json_field(marking, "students"));
    cJSON_AddStringToObject(row, "student", to.student);
    html_take_text(row, "name", g_strdup(to.name));
    cJSON *variants = cJSON_AddArrayToObject(row, "variants");
    for (guint i = 0; i < handed_out->len; i++) {
        const Exercise *exercise = g_array_index(handed_out, HandedOut, i).exercise;
        if (exercise->variant) {
            cJSON *item = json_append_object(variants);
            cJSON_AddStringToObject(item, "exercise", exercise->name);
            cJSON_AddStringToObject(item, "variant", exercise->variant);
        }
    }
}

bool marking_write(const cJSON *marking, const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(Output) output = output_new(folder, &MARKING, error);
    if (!output) {
        return false;
    }
    g_autoptr(GString) page = g_string_new(NULL);
    html_page(
        page,
        &(Page){"Marking sheet", cli_handout_marking_html, cli_handout_marking_css, NULL, true},
        marking);
    output_write(output, name, page->str, page->len);
    return output_commit(output, error);
}
