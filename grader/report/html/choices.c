#include "report/html/choices.h"

#include "grading/choices.h"
#include "key/lines.h"
#include "report/html/page.h"

extern const char report_choices_html[];

/* No line is cut short: two choices may differ anywhere. */
static void describe_choice(cJSON *values, const Choice *choice) {
    cJSON_AddStringToObject(values, "label", choice->label);
    cJSON *lines = cJSON_AddArrayToObject(values, "lines");
    for (char **line = choice->lines; *line; line++) {
        html_take_text(json_append_object(lines), "text", line_as_shown(*line, G_MAXINT));
    }
}

static bool is_among(const Rubric *rubric, const Choice *choice, const GPtrArray *orders) {
    for (guint i = 0; orders && i < orders->len; i++) {
        if (rubric_choice(rubric, orders->pdata[i]) == choice) {
            return true;
        }
    }
    return false;
}

static char *markup(const Rubric *rubric, bool is_marked, const GPtrArray *ticked) {
    const GArray *choices = rubric ? rubric_choices(rubric) : NULL;
    if (!choices) {
        return NULL;
    }
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(values, "choices");
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        cJSON *item = json_append_object(list);
        describe_choice(item, choice);
        if (is_marked) {
            cJSON *mark = cJSON_AddObjectToObject(item, "mark");
            cJSON_AddBoolToObject(mark, "is_possible", choice->is_legal);
            cJSON_AddBoolToObject(mark, "is_ticked", is_among(rubric, choice, ticked));
        }
    }
    return html_fragment(report_choices_html, values);
}

void html_add_choice_boxes(cJSON *values, const char *name, const Rubric *rubric) {
    html_take_text(values, name, markup(rubric, false, NULL));
}

void html_add_marked_choices(cJSON *values, const char *name, const Rubric *rubric,
                             const GPtrArray *ticked) {
    html_take_text(values, name, markup(rubric, true, ticked));
}
