#include "report/json/parts.h"

#include "explain/misconceptions.h"
#include "grading/choices.h"

static void add_text(cJSON *object, const char *name, const char *text) {
    cJSON_AddItemToObject(object, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_orders(cJSON *object, const char *name, const GPtrArray *orders) {
    cJSON *array = cJSON_AddArrayToObject(object, name);
    for (guint i = 0; i < orders->len; i++) {
        cJSON_AddItemToArray(array, json_from_strings(orders->pdata[i]));
    }
}

static void add_choices(cJSON *json, const GArray *choices) {
    cJSON *array = cJSON_AddArrayToObject(json, "choices");
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        cJSON *item = json_append_object(array);
        add_text(item, "label", choice->label);
        cJSON_AddItemToObject(item, "lines", json_from_strings((const char *const *)choice->lines));
        cJSON_AddBoolToObject(item, "possible", choice->is_legal);
        add_text(item, "misconception", choice->misconception);
    }
}

static void describe_question(cJSON *json, const Question *question, FeedbackLevel level) {
    const Settings *settings = question->settings;
    add_text(json, "exercise", question->name);
    add_text(json, "title", settings->title);
    cJSON_AddNumberToObject(json, "points", settings->points);
    add_text(json, "ask", ask_name(settings->ask));
    cJSON_AddNumberToObject(json, "partial_credit", settings->partial_credit);
    cJSON_AddBoolToObject(json, "void", settings->is_void);
    cJSON_AddNumberToObject(json, "node_version", settings->node_version);
    node_versions_add_to(json, "other_node_versions", settings->other_versions);
    cJSON_AddNumberToObject(json, "lag_ms", settings->lag_ms);
    add_text(json, "key_hash",
             question->key    ? question->key->hash
             : question->code ? question->code->hash
                              : NULL);
    add_text(json, "problem", question->problem);
    if (question->key && question->key->margin_ms != NO_MARGIN) {
        cJSON_AddNumberToObject(json, "margin_ms", question->key->margin_ms);
    } else {
        cJSON_AddNullToObject(json, "margin_ms");
    }
    if (level == FEEDBACK_FULL) {
        add_text(json, "explanation", settings->explanation);
        add_orders(json, "also_accept", settings->also_accept);
        if (question->rubric && rubric_choices(question->rubric)) {
            add_choices(json, rubric_choices(question->rubric));
        }
        if (settings->required) {
            add_orders(json, "required", settings->required);
        }
    }
}

static void add_variants(cJSON *json, const GPtrArray *variants) {
    cJSON *array = cJSON_AddArrayToObject(json, "variants");
    for (guint i = 0; i < variants->len; i++) {
        const Question *question = variants->pdata[i];
        cJSON *item = json_append_object(array);
        add_text(item, "variant", question->variant);
        add_text(item, "key_hash", question->key ? question->key->hash : NULL);
        add_text(item, "problem", question->problem);
    }
}

cJSON *json_report_head(const Report *report) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "schema", REPORT_SCHEMA);
    add_text(json, "loopgrade_version", LOOPGRADE_VERSION);
    add_text(json, "feedback_level", feedback_level_name(report->level));
    cJSON *exercises = cJSON_AddArrayToObject(json, "exercises");
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        const Question *question = quiz_question(report->quiz, i);
        cJSON *item = json_append_object(exercises);
        describe_question(item, question, report->level);
        if (question->variants && !report->one_student) {
            add_variants(item, question->variants);
        }
    }
    return json;
}

static void add_summary(cJSON *json, const Statistics *statistics) {
    cJSON *summary = cJSON_AddObjectToObject(json, "summary");
    cJSON_AddNumberToObject(summary, "students", statistics->students);
    cJSON_AddNumberToObject(summary, "marked", statistics->marked);
    cJSON_AddNumberToObject(summary, "max_score", statistics->max_score);
    cJSON_AddNumberToObject(summary, "mean", statistics->mean);
    cJSON_AddNumberToObject(summary, "median", statistics->median);
    cJSON_AddNumberToObject(summary, "lowest", statistics->lowest);
    cJSON_AddNumberToObject(summary, "highest", statistics->highest);
}

static void add_misconceptions(cJSON *array, const GArray *counts) {
    for (guint i = 0; i < counts->len; i++) {
        const MisconceptionCount *count = &g_array_index(counts, MisconceptionCount, i);
        cJSON *json = json_append_object(array);
        add_text(json, "id", count->what_if->id);
        add_text(json, "belief", misconception_belief(count->what_if->id));
        add_text(json, "correction", misconception_correction(count->what_if->id));
        cJSON_AddNumberToObject(json, "students", count->students);
        cJSON_AddNumberToObject(json, "answers", count->answers);
    }
}

static void add_review(cJSON *array, const GArray *reviews) {
    for (guint i = 0; i < reviews->len; i++) {
        const Review *review = &g_array_index(reviews, Review, i);
        cJSON *json = json_append_object(array);
        add_text(json, "student", review->who->id);
        add_text(json, "exercise", review->question->name);
        if (review->question->variant) {
            add_text(json, "variant", review->question->variant);
        }
        add_text(json, "source", review->source);
        add_text(json, "reason", review->reason);
        add_text(json, "text", review->text);
        add_text(json, "group", review->group);
        if (review->suggested) {
            cJSON_AddNumberToObject(json, "suggested_score", review->suggested_score);
            add_orders(json, "suggested_reading", review->suggested);
        }
    }
}

static void add_strays(cJSON *array, const GArray *strays) {
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        cJSON *json = json_append_object(array);
        add_text(json, "source", stray->source);
        add_text(json, "student", stray->student);
        add_text(json, "reason", stray->reason);
    }
}

static void add_unmatched(cJSON *array, const Report *report) {
    for (guint i = 0; i < report->unmatched->len; i++) {
        const Override *override = &g_array_index(report->unmatched, Override, i);
        cJSON *json = json_append_object(array);
        add_text(json, "student", override->student);
        add_text(json, "exercise", catalogue_name(report->quiz->catalogue, override->exercise));
        cJSON_AddNumberToObject(json, "row", override->row);
    }
}

cJSON *json_report_tail(const Report *report) {
    cJSON *json = cJSON_CreateObject();
    if (report_has_scores(report)) {
        add_summary(json, report->statistics);
    }
    if (report_has_scores(report) && !report->one_student) {
        json_add_analysis(json, report);
    }
    add_misconceptions(cJSON_AddArrayToObject(json, "misconceptions"),
                       report->statistics->misconceptions);
    add_review(cJSON_AddArrayToObject(json, "review"), report->statistics->review);
    add_strays(cJSON_AddArrayToObject(json, "strays"), report->strays);
    add_unmatched(cJSON_AddArrayToObject(json, "unmatched_overrides"), report);
    cJSON *notes = cJSON_AddArrayToObject(json, "notes");
    for (guint i = 0; i < report->notes->len; i++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(report->notes->pdata[i]));
    }
    return json;
}
