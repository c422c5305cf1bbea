/* What only the instructor is told: the item analysis, and the signs of copying. */
#include "report/json/parts.h"

#include <math.h>

/* To 4 digits, so that the last bits of a machine's arithmetic do not show. NAN is null. */
static void add_figure(cJSON *json, const char *name, double figure) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.4g", figure);
    cJSON_AddRawToObject(json, name, isnan(figure) ? "null" : digits);
}

static void add_variants(cJSON *json, const GArray *variants) {
    cJSON *array = cJSON_AddArrayToObject(json, "variants");
    for (guint i = 0; i < variants->len; i++) {
        const VariantFigures *figures = &g_array_index(variants, VariantFigures, i);
        cJSON *item = json_append_object(array);
        cJSON_AddStringToObject(item, "variant", figures->question->variant);
        cJSON_AddNumberToObject(item, "marked", figures->marked);
        cJSON_AddNumberToObject(item, "correct", figures->correct);
        add_figure(item, "difficulty", figures->difficulty);
        add_figure(item, "p_value", figures->p_value);
        cJSON_AddBoolToObject(item, "harder", figures->is_harder);
    }
}

static void add_items(cJSON *array, const Report *report) {
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        const Question *question = quiz_question(report->quiz, i);
        const QuestionStatistics *statistics = &report->statistics->questions[i];
        const ItemFigures *figures = &report->statistics->analysis->items[i];
        bool has_share = statistics->marked > 0 && question_max_score(question) > 0 &&
                         !question->settings->is_void;
        cJSON *json = json_append_object(array);
        cJSON_AddStringToObject(json, "exercise", question->name);
        cJSON_AddNumberToObject(json, "marked", statistics->marked);
        add_figure(json, "difficulty", has_share ? statistics->share : NAN);
        add_figure(json, "discrimination", figures->discrimination);
        if (question->variants) {
            add_variants(json, figures->variants);
        }
    }
}

static void add_borrowed(cJSON *array, const GArray *answers) {
    for (guint i = 0; i < answers->len; i++) {
        const BorrowedAnswer *answer = &g_array_index(answers, BorrowedAnswer, i);
        cJSON *json = json_append_object(array);
        cJSON_AddStringToObject(json, "student", answer->who->id);
        cJSON_AddStringToObject(json, "exercise", answer->own->name);
        cJSON_AddStringToObject(json, "variant", answer->own->variant);
        cJSON_AddStringToObject(json, "fits", answer->other->variant);
    }
}

static void add_pairs(cJSON *array, const GArray *pairs) {
    for (guint i = 0; i < pairs->len; i++) {
        const AlikePair *pair = &g_array_index(pairs, AlikePair, i);
        cJSON *json = json_append_object(array);
        const char *ids[] = {pair->who[0]->id, pair->who[1]->id, NULL};
        cJSON_AddItemToObject(json, "students", json_from_strings(ids));
        cJSON *names = cJSON_AddArrayToObject(json, "exercises");
        for (guint j = 0; j < pair->questions->len; j++) {
            const Question *question = pair->questions->pdata[j];
            cJSON_AddItemToArray(names, cJSON_CreateString(question->name));
        }
        add_figure(json, "p_value", pair->p_value);
    }
}

void json_add_analysis(cJSON *json, const Report *report) {
    const Statistics *statistics = report->statistics;
    add_figure(json, "reliability", statistics->analysis->reliability);
    add_items(cJSON_AddArrayToObject(json, "item_analysis"), report);
    add_borrowed(cJSON_AddArrayToObject(json, "borrowed_answers"), statistics->copying->borrowed);
    add_pairs(cJSON_AddArrayToObject(json, "alike_pairs"), statistics->copying->pairs);
}
