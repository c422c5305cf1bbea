#include "cli/handout/choices.h"

#include "base/problem.h"
#include "base/terminal.h"
#include "grading/choices.h"
#include "key/lines.h"
#include "report/html/choices.h"
#include "report/html/page.h"

static bool asks_which(const HandedOut *each) {
    return each->exercise->settings->ask == ASK_WHICH;
}

void handout_describe_choices(cJSON *values, const HandedOut *each) {
    g_autoptr(Rubric) rubric = asks_which(each) && each->key
                                   ? rubric_new(each->key, each->exercise->settings, NULL)
                                   : NULL;
    cJSON_AddBoolToObject(values, "asks_which", rubric != NULL);
    html_add_choice_boxes(values, "choice_boxes", rubric);
    cJSON *list = cJSON_AddArrayToObject(values, "choices");
    for (guint i = 0; rubric && i < rubric_choices(rubric)->len; i++) {
        const Choice *choice = &g_array_index(rubric_choices(rubric), Choice, i);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "label", choice->label);
        cJSON *lines = cJSON_AddArrayToObject(item, "lines");
        for (char **line = choice->lines; *line; line++) {
            html_take_text(json_append_object(lines), "text", line_as_shown(*line, G_MAXINT));
        }
    }
}

/* An order to a line, for a person to read and edit. The caller frees it. */
static char *record_text(const Rubric *rubric) {
    g_autoptr(cJSON) orders = choices_to_json(rubric_choices(rubric));
    GString *text = g_string_new("[\n");
    const cJSON *order = NULL;
    cJSON_ArrayForEach(order, orders) {
        char *printed = cJSON_Print(order);
        g_string_append_printf(text, "  %s%s\n", printed, order->next ? "," : "");
        cJSON_free(printed);
    }
    return g_string_free(g_string_append(text, "]\n"), false);
}

bool handout_record_choices(const HandedOut *each, GError **error) {
    const Exercise *exercise = each->exercise;
    if (!asks_which(each)) {
        return true;
    }
    if (!each->key) {
        return problem(error, "%s has no key, so it has no choices. Mend it, or leave it out.",
                       exercise->folder);
    }
    g_autoptr(Rubric) rubric = rubric_new(each->key, exercise->settings, error);
    if (!rubric) {
        g_prefix_error(error, "%s: ", exercise->folder);
        return false;
    }
    if (exercise->settings->choices) {
        return true;
    }
    g_autofree char *path = g_build_filename(exercise->folder, CHOICES_FILE, NULL);
    g_autofree char *text = record_text(rubric);
    if (!g_file_set_contents_full(path, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0666, error)) {
        g_prefix_error(error, "the choices must be recorded in the course, but: ");
        return false;
    }
    if (!exercise->variant) {
        terminal_message("note", "%s records the choices. Keep it: `grade` reads it.", path);
    }
    return true;
}
