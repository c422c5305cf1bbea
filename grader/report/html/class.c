#include "report/html/class.h"

#include "explain/misconceptions.h"
#include "grading/standing.h"
#include "key/lines.h"
#include "report/format.h"
#include "report/html/analysis.h"
#include "report/html/page.h"
#include "report/html/student.h"
#include "report/review.h"
#include "report/template.h"
#include "report/text.h"

#include <math.h>

extern const char report_class_html[], report_class_row_html[], report_class_css[],
    report_class_js[];

/* Longer lists would make the page slow, and the other files have them in full. */
enum { MAX_LISTED = 300, MAX_REVIEW_CHARACTERS = 400 };

static double percent(double part, double whole) {
    return whole > 0 ? round(100 * part / whole) : 0;
}

void class_page_add_link(cJSON *values, const Identity *who) {
    g_autofree char *page = student_page_path(who);
    html_take_text(values, "href", g_uri_escape_string(page, "/", FALSE));
    cJSON_AddStringToObject(values, "student", who->name ? who->name : who->id);
    cJSON_AddStringToObject(values, "id", who->name ? who->id : "");
}

/* The segments of a stacked bar. */
static void add_verdicts(cJSON *values, const Report *report, const int counts[VERDICTS]) {
    cJSON *list = cJSON_AddArrayToObject(values, "verdicts");
    for (Verdict verdict = 0; verdict < VERDICTS; verdict++) {
        if (counts[verdict] > 0) {
            cJSON *item = json_append_object(list);
            cJSON_AddStringToObject(item, "verdict", report_verdict(report, verdict));
            cJSON_AddNumberToObject(item, "count", counts[verdict]);
        }
    }
}

void class_page_row(GString *rows, const Report *report, const Student *student) {
    g_autoptr(cJSON) values = cJSON_CreateObject();
    class_page_add_link(values, student->who);
    add_verdicts(values, report, student->verdicts);
    cJSON_AddBoolToObject(values, "late", student->who->late);
    cJSON_AddBoolToObject(values, "absent", student->who->absent);
    cJSON_AddBoolToObject(values, "overridden", student->has_override);
    cJSON_AddBoolToObject(values, "needs_review", student->verdicts[VERDICT_UNREADABLE] > 0);
    if (report_has_scores(report) && student_standing(student) == STANDING_MARKED) {
        cJSON_AddStringToObject(values, "score", score_text(student->score).text);
    }
    if (student->beliefs->len > 0) {
        const WhatIf *commonest = g_array_index(student->beliefs, Belief, 0).what_if;
        cJSON_AddStringToObject(values, "misconception", commonest->id);
    }
    template_html(rows, report_class_row_html, values);
}

static void add_scores(cJSON *values, const Statistics *statistics) {
    cJSON *scores = cJSON_AddObjectToObject(values, "scores");
    html_add_count(scores, "marked", statistics->marked);
    cJSON_AddStringToObject(scores, "mean", score_text(statistics->mean).text);
    cJSON_AddStringToObject(scores, "median", score_text(statistics->median).text);
    cJSON_AddStringToObject(scores, "lowest", score_text(statistics->lowest).text);
    cJSON_AddStringToObject(scores, "highest", score_text(statistics->highest).text);
    cJSON_AddStringToObject(scores, "max_score", score_text(statistics->max_score).text);
    int tallest = 0;
    for (int band = 0; band < SCORE_BANDS; band++) {
        tallest = MAX(tallest, statistics->bands[band]);
    }
    cJSON *bands = cJSON_AddArrayToObject(scores, "bands");
    for (int band = 0; band < SCORE_BANDS; band++) {
        cJSON *item = json_append_object(bands);
        cJSON_AddNumberToObject(item, "from", percent(band, SCORE_BANDS));
        cJSON_AddNumberToObject(item, "count", statistics->bands[band]);
        cJSON_AddNumberToObject(item, "size", percent(statistics->bands[band], tallest));
    }
}

static void add_misconceptions(cJSON *values, const Statistics *statistics) {
    const GArray *counts = statistics->misconceptions;
    cJSON *list = cJSON_AddArrayToObject(values, "misconceptions");
    for (guint i = 0; i < counts->len; i++) {
        const MisconceptionCount *count = &g_array_index(counts, MisconceptionCount, i);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "misconception", count->what_if->id);
        cJSON_AddStringToObject(item, "belief", misconception_belief(count->what_if->id));
        cJSON_AddStringToObject(item, "correction", misconception_correction(count->what_if->id));
        cJSON_AddNumberToObject(item, "count", count->students);
        cJSON_AddNumberToObject(item, "size", percent(count->students, statistics->students));
    }
    cJSON_AddBoolToObject(values, "has_misconceptions", counts->len > 0);
}

/* The statistics keep no grades, so the few common mistakes are graded again. */
static Grade *grade_again(const Report *report, const Mistake *mistake) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < mistake->read_as->len; i++) {
        lines_write_order(text, mistake->read_as->pdata[i]);
    }
    return grade_answer(mistake->question->rubric, text->str, text->len, report->level);
}

static void add_mistake(cJSON *values, const Report *report, const Mistake *mistake) {
    int students = report->statistics->students;
    g_autoptr(Grade) grade = grade_again(report, mistake);
    bool is_alike = grade->read_as->len == mistake->read_as->len;
    html_add_orders(values, "answer", mistake->read_as, is_alike ? grade->comparisons : NULL);
    html_take_text(values, "variant", g_strdup(mistake->question->variant));
    cJSON_AddNumberToObject(values, "count", mistake->students);
    cJSON_AddNumberToObject(values, "size", percent(mistake->students, students));
    cJSON *list = cJSON_AddArrayToObject(values, "fits");
    for (guint i = 0; i < mistake->misconceptions->len; i++) {
        const WhatIf *what_if = mistake->misconceptions->pdata[i];
        cJSON_AddItemToArray(list, cJSON_CreateString(what_if->id));
    }
}

static void add_exercise(cJSON *values, const Report *report, guint index) {
    const Question *question = quiz_question(report->quiz, index);
    const QuestionStatistics *statistics = &report->statistics->questions[index];
    cJSON_AddStringToObject(values, "exercise", question->name);
    html_take_text(values, "title", g_strdup(question->settings->title));
    html_take_text(values, "problem", g_strdup(question->problem));
    cJSON_AddBoolToObject(values, "is_void", question->settings->is_void);
    cJSON_AddBoolToObject(values, "is_unanswered",
                          statistics_is_unanswered(report->statistics, index));
    if (report_has_scores(report) && question_max_score(question) > 0 && statistics->marked > 0) {
        cJSON_AddNumberToObject(values, "share", percent(statistics->share, 1));
        html_add_item_figures(values, report, index);
    }
    if (report->level == FEEDBACK_FULL && question->rubric) {
        g_autofree char *model = rubric_model_answer(question->rubric);
        html_take_text(values, "model", shortened(g_strchomp(model), MAX_REVIEW_CHARACTERS));
    }
    add_verdicts(values, report, statistics->verdicts);
    cJSON *mistakes = cJSON_AddArrayToObject(values, "mistakes");
    for (guint i = 0; i < statistics->mistakes->len; i++) {
        add_mistake(json_append_object(mistakes), report, statistics->mistakes->pdata[i]);
    }
}

/* An exercise that gives no points, or has no marked answer, is not hard. */
static double ease(const Report *report, guint index) {
    const QuestionStatistics *statistics = &report->statistics->questions[index];
    bool counts = question_max_score(quiz_question(report->quiz, index)) > 0;
    return counts && statistics->marked > 0 ? statistics->share : INFINITY;
}

static int compare_ease(const void *left, const void *right, void *report) {
    double first = ease(report, *(const guint *)left);
    double second = ease(report, *(const guint *)right);
    return (first > second) - (first < second);
}

static void add_exercises(cJSON *values, const Report *report) {
    g_autoptr(GArray) indexes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        g_array_append_val(indexes, i);
    }
    g_array_sort_with_data(indexes, compare_ease, (void *)report);
    cJSON *list = cJSON_AddArrayToObject(values, "exercises");
    for (guint i = 0; i < indexes->len; i++) {
        cJSON *item = json_append_object(list);
        add_exercise(item, report, g_array_index(indexes, guint, i));
        cJSON_AddBoolToObject(item, "is_open", i == 0 && json_field(item, "mistakes")->child);
    }
    cJSON_AddNumberToObject(values, "exercise_count", indexes->len);
}

/* Adds {unlisted, items: []} unless `total` is 0, and returns the items. */
static cJSON *add_long_list(cJSON *values, const char *name, guint total) {
    if (total == 0) {
        return NULL;
    }
    cJSON *list = cJSON_AddObjectToObject(values, name);
    html_add_count(list, "unlisted", (long)total - MAX_LISTED);
    return cJSON_AddArrayToObject(list, "items");
}

static void add_review_group(cJSON *values, const GPtrArray *group) {
    const Review *first = group->pdata[0];
    cJSON *students = cJSON_AddArrayToObject(values, "links");
    for (guint i = 0; i < MIN(group->len, MAX_LISTED); i++) {
        class_page_add_link(json_append_object(students), ((const Review *)group->pdata[i])->who);
    }
    if (group->len > 1) {
        cJSON_AddNumberToObject(values, "alike", group->len);
    }
    cJSON_AddStringToObject(values, "exercise", first->question->name);
    html_take_text(values, "variant", g_strdup(first->question->variant));
    cJSON_AddNumberToObject(values, "number", first->question->number + 1);
    cJSON_AddStringToObject(values, "source", first->source);
    cJSON_AddStringToObject(values, "reason", first->reason);
    g_auto(GStrv) lines = g_strsplit(first->text, "\r\n", -1);
    html_take_text(values, "text", g_strjoinv("\n", lines));
    if (first->suggested) {
        cJSON *suggestion = cJSON_AddObjectToObject(values, "suggestion");
        g_autofree char *reading = review_suggested_text(first);
        html_take_text(suggestion, "reading", shortened(reading, MAX_REVIEW_CHARACTERS));
        cJSON_AddStringToObject(suggestion, "score", score_text(first->suggested_score).text);
        cJSON_AddStringToObject(suggestion, "points",
                                score_text(first->question->settings->points).text);
    }
}

static void add_review(cJSON *values, const Statistics *statistics) {
    g_autoptr(GPtrArray) groups = statistics_review_groups(statistics);
    cJSON *items = add_long_list(values, "review", groups->len);
    for (guint i = 0; i < MIN(groups->len, MAX_LISTED); i++) {
        add_review_group(json_append_object(items), groups->pdata[i]);
    }
    cJSON_AddNumberToObject(values, "review_count", statistics->review->len);
    cJSON_AddStringToObject(values, "review_file", REVIEW_FORMAT.file);
}

static void add_strays(cJSON *values, const GArray *strays) {
    cJSON *items = add_long_list(values, "strays", strays->len);
    for (guint i = 0; i < MIN(strays->len, MAX_LISTED); i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        cJSON *item = json_append_object(items);
        cJSON_AddStringToObject(item, "source", stray->source);
        cJSON_AddStringToObject(item, "reason", stray->reason);
    }
}

static void add_notes(cJSON *values, const Report *report) {
    cJSON *notes = cJSON_AddArrayToObject(values, "notes");
    for (guint i = 0; i < report->notes->len; i++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(report->notes->pdata[i]));
    }
    for (guint i = 0; i < report->unmatched->len; i++) {
        const Override *override = &g_array_index(report->unmatched, Override, i);
        g_autofree char *note =
            g_strdup_printf("The override in row %d is for %s, who is not in the class.",
                            override->row, override->student);
        cJSON_AddItemToArray(notes, cJSON_CreateString(note));
    }
    cJSON_AddBoolToObject(values, "has_notes", notes->child != NULL);
}

void class_page(GString *out, const Report *report, const char *rows) {
    const Statistics *statistics = report->statistics;
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON_AddNumberToObject(values, "students", statistics->students);
    cJSON_AddStringToObject(values, "students_s", plural(statistics->students));
    cJSON_AddStringToObject(values, "exercises_s", plural(quiz_count(report->quiz)));
    cJSON_AddStringToObject(values, "level", feedback_level_name(report->level));
    cJSON_AddBoolToObject(values, "has_hints", report->level >= FEEDBACK_HINT);
    cJSON_AddItemToObject(values, "rows", cJSON_CreateStringReference(rows));
    if (report_has_scores(report)) {
        add_scores(values, statistics);
    }
    add_misconceptions(values, statistics);
    add_exercises(values, report);
    html_add_analysis(values, report);
    add_review(values, statistics);
    add_strays(values, report->strays);
    add_notes(values, report);
    html_page(out,
              &(Page){"Class report", report_class_html, report_class_css, report_class_js, true},
              values);
}
