#include "report/lms/item.h"

#include "answers/blanks.h"
#include "base/problem.h"
#include "base/translate.h"
#include "course/exercise.h"
#include "explain/explain.h"
#include "explain/misconceptions.h"
#include "grading/choices.h"
#include "key/lines.h"
#include "report/html/page.h"
#include "report/lms/labels.h"
#include "source/comments.h"

extern const char report_lms_question_html[], report_lms_paragraphs_html[], report_lms_order_html[];

enum {
    MOST_LINES = 60,
    MOST_TYPED = 120, // legal orders, each of which is listed in four spellings
    MOST_MISTAKES = 24,
    MOST_TICKED = 10, // Moodle has no fraction for an eleventh
};

/* HTML, for `text` with a paragraph to a line and `backticks`; it may be NULL. */
static char *prose(const char *text) {
    g_autoptr(cJSON) values = cJSON_CreateObject();
    html_add_paragraphs(values, "paragraphs", text);
    return g_strchomp(html_fragment(report_lms_paragraphs_html, values));
}

/* With the numbers that feedback cites. An LMS keeps no style sheet that could add them. */
static char *numbered_listing(const char *name, const char *source) {
    g_autofree char *bare = g_strchomp(without_comments(source, language_of(name)));
    g_auto(GStrv) lines = g_strsplit(bare, "\n", -1);
    GString *listing = g_string_new(NULL);
    for (guint i = 0; lines[i]; i++) {
        g_string_append_printf(listing, "%s%2u  %s", i > 0 ? "\n" : "", i + 1,
                               g_strchomp(lines[i]));
    }
    return g_string_free(listing, FALSE);
}

static void describe_files(cJSON *values, const Key *key) {
    cJSON *list = cJSON_AddArrayToObject(values, "files");
    for (guint i = 0; i < key->files->len; i++) {
        const KeyFile *file = key->files->pdata[i];
        if (g_str_equal(file->path, ".")) {
            continue;
        }
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "path", file->path);
        if (file->text && is_code_name(file->path)) {
            html_take_text(item, "text", numbered_listing(file->path, file->text));
        } else if (file->text) {
            g_auto(GStrv) lines = g_strsplit(file->text, "\r\n", -1);
            html_take_text(item, "text", g_strjoinv("\n", lines));
        }
    }
}

static cJSON *describe_program(const Question *question) {
    const Key *key = question->key;
    cJSON *values = cJSON_CreateObject();
    html_take_text(values, "title", g_strdup(question->settings->title));
    html_take_text(values, "question", prose(question->settings->question));
    html_take_text(values, "listing", numbered_listing(key->source_name, key->source));
    cJSON_AddBoolToObject(values, "in_c", language_of(key->source_name) == LANGUAGE_C);
    cJSON_AddBoolToObject(values, "is_module", key->is_module);
    cJSON_AddNumberToObject(values, "node_version", key->node_version);
    if (lag_matters(key)) {
        cJSON_AddNumberToObject(values, "lag_ms", key->lag_ms);
    }
    describe_files(values, key);
    return values;
}

static bool has_blank(const GArray *choices) {
    for (guint i = 0; i < choices->len; i++) {
        for (char **line = g_array_index(choices, Choice, i).lines; *line; line++) {
            if (strstr(*line, BLANK)) {
                return true;
            }
        }
    }
    return false;
}

static void add_typed(Item *item, const Rubric *rubric, const Labels *labels, const Choice *choice,
                      FeedbackLevel level) {
    g_autoptr(GString) text = g_string_new(NULL);
    lines_write_order(text, choice->lines);
    g_autoptr(Grade) grade =
        choice->is_legal ? NULL : grade_answer(rubric, text->str, text->len, level);
    const char *feedback = grade && level >= FEEDBACK_HINT ? grade->feedback : NULL;
    g_auto(GStrv) spellings = labels_spell(labels, choice->lines);
    for (char **spelling = spellings; *spelling; spelling++) {
        ItemAnswer answer = {g_strdup(*spelling), grade ? grade->share : 1, prose(feedback)};
        g_array_append_val(item->answers, answer);
    }
}

static GArray *ask_to_type(Item *item, cJSON *values, const Rubric *rubric, FeedbackLevel level,
                           GError **error) {
    if (rubric_legal_count(rubric) > MOST_TYPED) {
        problem(error, "it has %u legal orders, and a question can list %d.",
                rubric_legal_count(rubric), MOST_TYPED);
        return NULL;
    }
    GArray *choices = choices_known(rubric, MOST_MISTAKES, MOST_LINES);
    g_auto(GStrv) lines = choices_lines(rubric, choices);
    g_autoptr(Labels) labels = labels_new(lines);
    labels_describe(labels, values);
    for (guint i = 0; i < choices->len; i++) {
        add_typed(item, rubric, labels, &g_array_index(choices, Choice, i), level);
    }
    return choices;
}

static char *order_markup(char *const *lines) {
    g_autoptr(cJSON) values = cJSON_CreateObject();
    cJSON *list = cJSON_AddArrayToObject(values, "lines");
    for (guint i = 0; i == 0 || (*lines && lines[i]); i++) {
        const char *line = *lines ? lines[i] : LINE_NOTHING;
        cJSON *item = json_append_object(list);
        html_take_text(item, "line", line_is_reserved(line) ? answer_word(line) : g_strdup(line));
        cJSON_AddBoolToObject(item, "follows", i > 0);
    }
    return g_strchomp(html_fragment(report_lms_order_html, values));
}

/* A wrong tick cancels a right one, as Canvas has it in any case. */
static GArray *ask_to_tick(Item *item, const Rubric *rubric, FeedbackLevel level, GError **error) {
    guint right = rubric_required_count(rubric);
    if (right > MOST_TICKED) {
        problem(error,
                "it asks for %u orders, and a question can have %d to tick. Name fewer in "
                "\"required\", or ask for one.",
                right, MOST_TICKED);
        return NULL;
    }
    g_autoptr(GArray) choices = rubric_choices(rubric)
                                    ? g_array_ref((GArray *)rubric_choices(rubric))
                                    : choices_to_tick(rubric, MOST_LINES);
    if (choices->len < 2 * right) {
        problem(error, "it has too few impossible orders to offer beside the legal ones.");
        return NULL;
    }
    for (guint i = 0; i < choices->len; i++) {
        const Choice *choice = &g_array_index(choices, Choice, i);
        if (choice->is_legal && !rubric_requires(rubric, choice->lines)) {
            continue; // an LMS has no choice that neither earns nor costs
        }
        bool is_told = choice->misconception && level >= FEEDBACK_HINT;
        ItemAnswer answer = {
            order_markup(choice->lines), (choice->is_legal ? 1.0 : -1.0) / right,
            prose(is_told ? misconception_correction(choice->misconception) : NULL)};
        g_array_append_val(item->answers, answer);
    }
    return g_steal_pointer(&choices);
}

static bool check_lengths(const Key *key, GError **error) {
    for (guint i = 0; i < key->orders->len; i++) {
        guint length = g_strv_length(((const Order *)key->orders->pdata[i])->lines);
        if (length > MOST_LINES) {
            return problem(error, "it prints %u lines, and a question can have %d.", length,
                           MOST_LINES);
        }
    }
    return true;
}

static void answer_clear(void *data) {
    ItemAnswer *answer = data;
    g_free(answer->text);
    g_free(answer->feedback);
}

Item *item_new(const Question *question, FeedbackLevel level, GError **error) {
    const Settings *settings = question->settings;
    if (!check_lengths(question->key, error)) {
        return NULL;
    }
    g_autoptr(Item) item = g_new(Item, 1);
    *item = (Item){
        .kind = settings->ask == ASK_ONE ? ITEM_TYPED : ITEM_TICKED,
        .name = exercise_label(question->name, question->variant),
        .points = question_max_score(question),
        .explanation = prose(level == FEEDBACK_FULL ? settings->explanation : NULL),
        .answers = g_array_new(false, false, sizeof(ItemAnswer)),
    };
    g_array_set_clear_func(item->answers, answer_clear);
    g_autoptr(cJSON) values = describe_program(question);
    g_autoptr(GArray) choices = item->kind == ITEM_TYPED
                                    ? ask_to_type(item, values, question->rubric, level, error)
                                    : ask_to_tick(item, question->rubric, level, error);
    if (!choices) {
        return NULL;
    }
    cJSON_AddBoolToObject(values, "is_typed", item->kind == ITEM_TYPED);
    cJSON_AddBoolToObject(values, "has_blank", has_blank(choices));
    item->text = html_fragment(report_lms_question_html, values);
    return g_steal_pointer(&item);
}

void item_free(Item *item) {
    if (item) {
        g_free(item->name);
        g_free(item->text);
        g_free(item->explanation);
        g_array_unref(item->answers);
        g_free(item);
    }
}
