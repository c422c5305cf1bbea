/* Moodle XML. A typed answer is a cloze question with one gap: unlike a short-answer question, that
 * takes any percentage, and so can give a misconception just what `grade` gives it. */
#include "report/lms/lms.h"

#include "base/problem.h"
#include "report/html/page.h"

#include <math.h>

extern const char report_lms_moodle_xml[];

static bool accepts(const Item *item, GError **error) {
    return item->kind != ITEM_TYPED || (item->points >= 1 && item->points == floor(item->points)) ||
           problem(error,
                   "Moodle cannot import this kind of question with %s points. Give it a "
                   "whole number, from 1 up.",
                   score_text(item->points).text);
}

/* To five decimals, as Moodle's own list of fractions has them. */
static double percent(double share) {
    return round(share * 1e7) / 1e5;
}

/* Appends `html`, with a character reference for each of the `special` characters. */
static void append_hiding(GString *out, const char *html, const char *special) {
    for (; *html; html++) {
        if (strchr(special, *html)) {
            g_string_append_printf(out, "&#%d;", *html);
        } else {
            g_string_append_c(out, *html);
        }
    }
}

static char *cloze_text(const Item *item) {
    GString *text = g_string_new(NULL);
    append_hiding(text, item->text, "{"); // or a program could open a gap of its own
    g_string_append_printf(text, "<p>{%.0f:SHORTANSWER:", item->points);
    for (guint i = 0; i < item->answers->len; i++) {
        const ItemAnswer *answer = &g_array_index(item->answers, ItemAnswer, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(text, i > 0 ? "~" : "");
        if (answer->share == 1) {
            g_string_append_c(text, '=');
        } else {
            g_ascii_formatd(digits, sizeof digits, "%.5f", percent(answer->share));
            g_string_append_printf(text, "%%%s%%", digits);
        }
        g_string_append(text, answer->text);
        if (*answer->feedback) {
            // Moodle decodes references in a gap once, and shows the result as HTML.
            g_string_append_c(text, '#');
            append_hiding(text, answer->feedback, "&~{}\\");
        }
    }
    return g_string_free(g_string_append(text, "}</p>"), FALSE);
}

static void describe_item(cJSON *values, const Item *item) {
    bool is_typed = item->kind == ITEM_TYPED;
    html_take_text(values, "text", is_typed ? cloze_text(item) : g_strdup(item->text));
    cJSON *answers = cJSON_AddArrayToObject(values, "answers");
    for (guint i = 0; !is_typed && i < item->answers->len; i++) {
        const ItemAnswer *answer = &g_array_index(item->answers, ItemAnswer, i);
        cJSON *each = json_append_object(answers);
        cJSON_AddStringToObject(each, "text", answer->text);
        cJSON_AddNumberToObject(each, "percent", percent(answer->share));
        cJSON_AddStringToObject(each, "feedback", answer->feedback);
    }
}

static bool write_quiz(FILE *stream, const LmsQuiz *quiz, GError **error G_GNUC_UNUSED) {
    g_autoptr(cJSON) values = lms_quiz_values(quiz, describe_item);
    g_autofree char *xml = lms_xml(report_lms_moodle_xml, values);
    fputs(xml, stream);
    return true;
}

const LmsFormat MOODLE_QUIZ = {.accepts = accepts, .write = write_quiz};
