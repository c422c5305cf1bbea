#include "report/html/analysis.h"

#include "report/html/class.h"
#include "report/html/page.h"

#include <math.h>

/* With fewer students, a correlation is mostly noise. */
enum { FEWEST_TO_TRUST = 30, MAX_LISTED = 100 };

/* To 2 decimals. It is not set if it is NAN. */
static void add_figure(cJSON *values, const char *name, double figure) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.2f", round(100 * figure) / 100 + 0.0); // never -0
    cJSON_AddStringToObject(values, name, isnan(figure) ? "" : digits);
}

void html_add_item_figures(cJSON *values, const Report *report, guint exercise) {
    const ItemAnalysis *analysis = report->statistics->analysis;
    const ItemFigures *item = &analysis->items[exercise];
    add_figure(values, "discrimination", item->discrimination);
    cJSON_AddBoolToObject(values, "misleads",
                          item->discrimination < 0 && analysis->students >= FEWEST_TO_TRUST);
    cJSON *harder = cJSON_AddArrayToObject(values, "harder");
    for (guint i = 0; i < item->variants->len; i++) {
        const VariantFigures *figures = &g_array_index(item->variants, VariantFigures, i);
        if (figures->is_harder) {
            const QuestionStatistics *all = &report->statistics->questions[exercise];
            cJSON *each = json_append_object(harder);
            cJSON_AddStringToObject(each, "name", figures->question->variant);
            cJSON_AddNumberToObject(each, "right", figures->correct);
            cJSON_AddNumberToObject(each, "of", figures->marked);
            cJSON_AddNumberToObject(each, "others_right",
                                    all->verdicts[VERDICT_CORRECT] - figures->correct);
            cJSON_AddNumberToObject(each, "others_of", all->marked - figures->marked);
        }
    }
    cJSON_AddBoolToObject(values, "has_harder", harder->child != NULL);
    cJSON_AddBoolToObject(values, "has_even_variants", item->variants->len > 1 && !harder->child);
}

static void add_borrowed(cJSON *list, const GArray *answers) {
    for (guint i = 0; i < MIN(answers->len, MAX_LISTED); i++) {
        const BorrowedAnswer *answer = &g_array_index(answers, BorrowedAnswer, i);
        cJSON *item = json_append_object(list);
        class_page_add_link(item, answer->who);
        cJSON_AddStringToObject(item, "exercise", answer->own->name);
        cJSON_AddNumberToObject(item, "number", answer->own->number + 1);
        cJSON_AddStringToObject(item, "own", answer->own->variant);
        cJSON_AddStringToObject(item, "other", answer->other->variant);
    }
}

static void add_pairs(cJSON *list, const GArray *pairs) {
    for (guint i = 0; i < MIN(pairs->len, MAX_LISTED); i++) {
        const AlikePair *pair = &g_array_index(pairs, AlikePair, i);
        cJSON *item = json_append_object(list);
        class_page_add_link(cJSON_AddObjectToObject(item, "one"), pair->who[0]);
        class_page_add_link(cJSON_AddObjectToObject(item, "other"), pair->who[1]);
        cJSON_AddNumberToObject(item, "count", pair->questions->len);
        cJSON *names = cJSON_AddArrayToObject(item, "names");
        for (guint j = 0; j < pair->questions->len; j++) {
            const Question *question = pair->questions->pdata[j];
            cJSON_AddItemToArray(names, cJSON_CreateString(question->name));
        }
    }
}

void html_add_analysis(cJSON *values, const Report *report) {
    const ItemAnalysis *analysis = report->statistics->analysis;
    const Copying *copying = report->statistics->copying;
    add_figure(values, "reliability", analysis->reliability);
    cJSON_AddBoolToObject(values, "is_rough", analysis->students < FEWEST_TO_TRUST);
    guint borrowed = copying->borrowed->len;
    guint pairs = copying->pairs->len;
    if (report_has_scores(report) && borrowed + pairs > 0) {
        cJSON *signs = cJSON_AddObjectToObject(values, "copying");
        add_borrowed(cJSON_AddArrayToObject(signs, "borrowed"), copying->borrowed);
        add_pairs(cJSON_AddArrayToObject(signs, "pairs"), copying->pairs);
        html_add_count(signs, "unlisted",
                       borrowed - MIN(borrowed, MAX_LISTED) + pairs - MIN(pairs, MAX_LISTED));
    }
}
