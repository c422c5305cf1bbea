#include "report/html/comparison.h"

#include "grading/lesson.h"
#include "key/lines.h"
#include "report/html/page.h"
#include "report/text.h"

extern const char report_comparison_html[];

enum { MAX_ROWS = 30, MAX_LINE_CHARACTERS = 120, NO_PARTNER = -1 };

/* Where `others` has lines[index]. As in scoring, the kth copy of a line is a line of its own. */
static int find_partner(char **lines, int index, char **others) {
    int copies = 0;
    for (int i = 0; i < index; i++) {
        copies += g_str_equal(lines[i], lines[index]);
    }
    for (int i = 0; others[i]; i++) {
        if (g_str_equal(others[i], lines[index]) && copies-- == 0) {
            return i;
        }
    }
    return NO_PARTNER;
}

static void add_rows(cJSON *rows, char **lines, char **others, Window window, int wrong) {
    int count = (int)g_strv_length(lines);
    for (int i = window.start; i < MIN(window.start + window.length, count); i++) {
        cJSON *row = json_append_object(rows);
        int partner = find_partner(lines, i, others);
        html_take_text(row, "text", line_as_shown(lines[i], MAX_LINE_CHARACTERS));
        cJSON_AddBoolToObject(row, "is_wrong", i == wrong);
        cJSON_AddBoolToObject(row, "is_alone", partner == NO_PARTNER);
        cJSON_AddBoolToObject(row, "has_moved", partner != i);
        cJSON_AddNumberToObject(row, "from", i - window.start + 0.5);
        cJSON_AddNumberToObject(row, "to", partner - window.start + 0.5);
    }
}

char *html_comparison(char **predicted, const Comparison *comparison) {
    Window window = comparison_window(predicted, comparison, MAX_ROWS);
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddNumberToObject(values, "rows", MAX(1, window.length));
    add_rows(cJSON_AddArrayToObject(values, "predicted"), predicted, comparison->nearest, window,
             comparison->first_wrong);
    add_rows(cJSON_AddArrayToObject(values, "nearest"), comparison->nearest, predicted, window, -1);
    if (window.length == MAX_ROWS) {
        html_take_text(values, "excerpt",
                       g_strdup_printf(_("These are lines %1$d to %2$d."), window.start + 1,
                                       window.start + MAX_ROWS));
    }
    return html_fragment(report_comparison_html, values);
}
