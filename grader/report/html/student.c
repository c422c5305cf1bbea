#include "report/html/student.h"

#include "explain/misconceptions.h"
#include "explain/walkthrough_words.h"
#include "grading/code_grade.h"
#include "report/html/choices.h"
#include "report/html/comparison.h"
#include "report/html/page.h"
#include "report/html/stepper.h"
#include "report/text.h"

extern const char report_student_html[], report_student_css[], report_stepper_css[],
    report_stepper_mjs[], report_student_mjs[];

enum { MAX_COMPARISONS = 6, MAX_BELIEFS = 3, MAX_KEPT_STEPPERS = 4096 };

struct StudentPages {
    const Report *report;
    char *style, *script;
    char *stepper_template;
    GHashTable *steppers; // from "key order focus" to markup
};

StudentPages *student_pages_new(const Report *report) {
    bool has_steppers =
        report->level == FEEDBACK_FULL || catalogue_wants_code(report->quiz->catalogue);
    StudentPages *pages = g_new(StudentPages, 1);
    *pages =
        (StudentPages){report, g_strconcat(report_student_css, report_stepper_css, NULL),
                       html_script((const char *[]){report_stepper_mjs, report_student_mjs, NULL}),
                       has_steppers ? html_stepper_template() : g_strdup(""),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return pages;
}

void student_pages_free(StudentPages *pages) {
    g_free(pages->style);
    g_free(pages->script);
    g_free(pages->stepper_template);
    g_hash_table_unref(pages->steppers);
    g_free(pages);
}

static void add_stepper(cJSON *values, StudentPages *pages, const Answer *answer) {
    const Key *key = answer->question->key;
    Lesson lesson = choose_lesson(answer->grade);
    if (!((const Order *)key->orders->pdata[lesson.order])->trace) {
        lesson = choose_lesson(NULL); // a very large key has few traces
    }
    const Order *order = key->orders->pdata[lesson.order];
    if (!order->trace) {
        return;
    }
    g_autofree char *name =
        g_strdup_printf("%p %d %d", (const void *)key, lesson.order, lesson.focus);
    char *markup = g_hash_table_lookup(pages->steppers, name);
    if (!markup) {
        markup = html_stepper(key, order, lesson.focus);
        g_hash_table_insert(pages->steppers, g_steal_pointer(&name), markup);
    }
    cJSON_AddItemToObject(values, "stepper", cJSON_CreateStringReference(markup));
    html_take_text(values, "departure",
                   lesson.focus != NO_FOCUS ? describe_departure(answer->grade) : NULL);
}

/* It shows nothing but the student's own code, and what that does. */
static void add_failing_run(cJSON *values, const FailingRun *run) {
    html_take_text(values, "stepper",
                   html_stepper(run->key, run->key->orders->pdata[0], run->focus));
    html_take_text(values, "departure",
                   g_strdup_printf(_("This is where `%s` goes wrong."), run->scenario));
}

/* Each illegal order stands beside the nearest legal one, the one that the feedback is about
 * first. The others are only listed. */
static void add_orders(cJSON *values, const Grade *grade) {
    cJSON *comparisons = cJSON_AddArrayToObject(values, "comparisons");
    g_autoptr(GPtrArray) legal = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint n = 0; n < grade->read_as->len; n++) {
        guint i = grade->comparisons ? (grade->discussed + n) % grade->read_as->len : n;
        char **order = grade->read_as->pdata[i];
        if (grade->comparisons && grade->comparisons[i].first_wrong < 0) {
            g_ptr_array_add(legal, order);
        } else if (grade->comparisons && cJSON_GetArraySize(comparisons) < MAX_COMPARISONS) {
            g_autofree char *markup = html_comparison(order, &grade->comparisons[i]);
            cJSON_AddItemToArray(comparisons, cJSON_CreateString(markup));
        } else {
            g_ptr_array_add(others, order);
        }
    }
    html_add_orders(values, "legal", legal, NULL);
    html_add_orders(values, "others", others, NULL);
    html_add_orders(values, "missed", grade->missed, NULL);
}

static void add_answer(cJSON *values, StudentPages *pages, const Answer *answer) {
    const Report *report = pages->report;
    const Question *question = answer->question;
    const Settings *settings = question->settings;
    cJSON_AddNumberToObject(values, "number", question->number + 1);
    cJSON_AddStringToObject(values, "exercise", question->name);
    cJSON_AddStringToObject(values, "title", settings->title ? settings->title : question->name);
    cJSON_AddBoolToObject(values, "asks_all", settings->ask == ASK_ALL);
    cJSON_AddBoolToObject(values, "asks_which", settings->ask == ASK_WHICH);
    cJSON_AddStringToObject(values, "verdict", report_verdict(report, answer->verdict));
    cJSON_AddStringToObject(values, "verdict_word",
                            translate(report_verdict(report, answer->verdict)));
    cJSON_AddBoolToObject(values, "is_open",
                          answer->verdict != VERDICT_CORRECT && answer->verdict != VERDICT_MISSING);
    html_take_text(values, "fraction", score_fraction(report, answer->score, answer->max_score));
    html_take_text(values, "source", g_strdup(answer->response->source));
    html_add_paragraphs(values, "question", settings->question);
    html_add_paragraphs(values, "feedback", answer->grade->feedback);
    cJSON_AddItemToObject(values, "reading",
                          json_from_strings((const char *const *)answer->grade->notes));
    if (answer->override) {
        cJSON_AddStringToObject(cJSON_AddObjectToObject(values, "override"), "reason",
                                answer->override->reason);
    }
    add_orders(values, answer->grade);

    cJSON_AddBoolToObject(values, "asks_code", settings->ask == ASK_CODE);
    if (answer->grade->failing_run) {
        add_failing_run(values, answer->grade->failing_run);
    }
    if (report->level == FEEDBACK_FULL && answer->grade->trial) {
        html_add_paragraphs(values, "explanation", settings->explanation);
    }
    // These, and the source with its comments, tell the answer.
    if (report->level == FEEDBACK_FULL && question->key) {
        html_add_paragraphs(values, "explanation", settings->explanation);
        html_add_marked_choices(values, "choices", question->rubric, answer->grade->read_as);
        html_add_files(values, "files", question->key->files);
        add_stepper(values, pages, answer);
    }
}

static void add_summary(cJSON *values, const Report *report, const Student *student) {
    const Identity *who = student->who;
    cJSON_AddStringToObject(values, "student", who->name ? who->name : who->id);
    cJSON_AddStringToObject(values, "id", who->name ? who->id : "");
    cJSON_AddBoolToObject(values, "late", who->late);
    cJSON_AddBoolToObject(values, "absent", who->absent);
    if (report_has_scores(report)) {
        cJSON_AddStringToObject(values, "score", score_text(student->score).text);
        cJSON_AddStringToObject(values, "max_score", score_text(student->max_score).text);
    }
    cJSON *notes = cJSON_AddArrayToObject(values, "notes");
    for (guint i = 0; student->notes && i < student->notes->len; i++) {
        cJSON_AddItemToArray(notes, cJSON_CreateString(student->notes->pdata[i]));
    }
    cJSON *beliefs = cJSON_AddArrayToObject(values, "beliefs");
    for (guint i = 0; i < MIN(student->beliefs->len, MAX_BELIEFS); i++) {
        const Belief *belief = &g_array_index(student->beliefs, Belief, i);
        cJSON *item = json_append_object(beliefs);
        cJSON_AddStringToObject(item, "belief", misconception_belief(belief->what_if->id));
        cJSON_AddStringToObject(item, "correction", misconception_correction(belief->what_if->id));
        cJSON_AddNumberToObject(item, "count", belief->answers);
    }
    cJSON_AddBoolToObject(values, "has_beliefs", student->beliefs->len > 0);
}

void student_page(StudentPages *pages, GString *out, const Student *student) {
    if (g_hash_table_size(pages->steppers) > MAX_KEPT_STEPPERS) {
        g_hash_table_remove_all(pages->steppers);
    }
    g_autoptr(cJSON) values = cJSON_CreateObject();
    add_summary(values, pages->report, student);
    cJSON *answers = cJSON_AddArrayToObject(values, "answers");
    for (guint i = 0; i < student->answer_count; i++) {
        add_answer(json_append_object(answers), pages, &student->answers[i]);
    }
    cJSON_AddItemToObject(values, "stepper_template",
                          cJSON_CreateStringReference(pages->stepper_template));

    g_autofree char *label = student_label(student->who);
    g_autofree char *title = g_strdup_printf(_("Feedback for %s"), label);
    html_page(out, &(Page){title, report_student_html, pages->style, pages->script, false}, values);
}

char *student_page_path(const Identity *who) {
    g_autofree char *stem = student_file_name(who);
    return g_strconcat("students/", stem, ".html", NULL);
}
