#include "report/lms/lms.h"

#include "report/html/page.h"
#include "report/template.h"

static void group_clear(void *data) {
    ItemGroup *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->items);
}

LmsQuiz *lms_quiz_new(const char *title) {
    LmsQuiz *quiz = g_new(LmsQuiz, 1);
    *quiz = (LmsQuiz){g_utf8_make_valid(title, -1), g_array_new(false, false, sizeof(ItemGroup))};
    g_array_set_clear_func(quiz->groups, group_clear);
    return quiz;
}

void lms_quiz_free(LmsQuiz *quiz) {
    if (quiz) {
        g_free(quiz->title);
        g_array_unref(quiz->groups);
        g_free(quiz);
    }
}

static ItemGroup *group_at(const LmsQuiz *quiz, guint index) {
    return &g_array_index(quiz->groups, ItemGroup, index);
}

static double group_points(const ItemGroup *group) {
    return ((const Item *)group->items->pdata[0])->points;
}

void lms_quiz_add(LmsQuiz *quiz, const char *group, Item *item) {
    GArray *groups = quiz->groups;
    if (groups->len == 0 || !g_str_equal(group_at(quiz, groups->len - 1)->name, group)) {
        ItemGroup fresh = {g_strdup(group),
                           g_ptr_array_new_with_free_func((GDestroyNotify)item_free)};
        g_array_append_val(groups, fresh);
    }
    g_ptr_array_add(group_at(quiz, groups->len - 1)->items, item);
}

double lms_quiz_points(const LmsQuiz *quiz) {
    double points = 0;
    for (guint i = 0; i < quiz->groups->len; i++) {
        points += group_points(group_at(quiz, i));
    }
    return round_score(points);
}

/* An LMS takes what has a known id for a new version of it. So only the same names give the same
 * id, and one week's quiz does not replace another's. */
static void add_id(cJSON *values, const char *outer_id, const char *name) {
    g_autofree char *path = g_strconcat(outer_id, "/", name, NULL);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, path, -1);
    html_take_text(values, "id", g_strdup_printf("g%.32s", checksum));
}

static void describe_group(cJSON *values, const ItemGroup *group,
                           void (*describe)(cJSON *values, const Item *item)) {
    cJSON_AddStringToObject(values, "name", group->name);
    cJSON_AddNumberToObject(values, "points", group_points(group));
    cJSON_AddBoolToObject(values, "is_drawn", group->items->len > 1);
    cJSON *items = cJSON_AddArrayToObject(values, "items");
    for (guint i = 0; i < group->items->len; i++) {
        const Item *item = group->items->pdata[i];
        cJSON *each = json_append_object(items);
        add_id(each, json_string(values, "id"), item->name);
        cJSON_AddStringToObject(each, "name", item->name);
        cJSON_AddNumberToObject(each, "points", item->points);
        cJSON_AddBoolToObject(each, "is_typed", item->kind == ITEM_TYPED);
        cJSON_AddStringToObject(each, "explanation", item->explanation);
        describe(each, item);
    }
}

cJSON *lms_quiz_values(const LmsQuiz *quiz, void (*describe)(cJSON *values, const Item *item)) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < quiz->groups->len; i++) {
        g_string_append_printf(names, "%s/", group_at(quiz, i)->name);
    }
    cJSON *values = cJSON_CreateObject();
    add_id(values, quiz->title, names->str);
    cJSON_AddStringToObject(values, "title", quiz->title);
    cJSON_AddNumberToObject(values, "points", lms_quiz_points(quiz));
    cJSON *groups = cJSON_AddArrayToObject(values, "groups");
    for (guint i = 0; i < quiz->groups->len; i++) {
        cJSON *group = json_append_object(groups);
        add_id(group, json_string(values, "id"), group_at(quiz, i)->name);
        describe_group(group, group_at(quiz, i), describe);
    }
    return values;
}

char *lms_xml(const char *template, const cJSON *values) {
    GString *xml = g_string_new(NULL);
    template_html(xml, template, values);
    // XML forbids these two, which HTML lets pass.
    g_string_replace(xml, "\xEF\xBF\xBE", "\uFFFD", 0);
    g_string_replace(xml, "\xEF\xBF\xBF", "\uFFFD", 0);
    return g_string_free(xml, FALSE);
}
