#include "report/keys_file.h"

#include "base/json_file.h"
#include "base/problem.h"
#include "base/translate.h"
#include "course/exercise.h"
#include "grading/choices.h"
#include "key/upgrade.h"

#define KIND "loopgrade-keys"
enum { KEYS_SCHEMA = 2, KEYS_MAX_MIB = 256 };

/* An exercise that was left out has a name and a title, so that answers to it are no strays. */
static void describe_left_out(cJSON *json, const Question *question) {
    cJSON_AddStringToObject(json, "exercise", question->name);
    cJSON *settings = cJSON_AddObjectToObject(json, "settings");
    if (question->settings->title) {
        const cJSON *title = json_field(question->settings->texts, "title");
        cJSON_AddItemToObject(settings, "title", cJSON_Duplicate(title, true));
    }
}

static void describe_question(cJSON *json, const Question *question) {
    cJSON_AddStringToObject(json, question->variant ? "variant" : "exercise",
                            question->variant ? question->variant : question->name);
    cJSON *settings = settings_to_json(question->settings);
    cJSON_AddItemToObject(json, "settings", settings);
    const GArray *choices = question->rubric ? rubric_choices(question->rubric) : NULL;
    if (choices && !question->settings->choices) { // another release might pick others
        cJSON_AddItemToObject(settings, "choices", choices_to_json(choices));
    }
    if (question->key) {
        cJSON_AddItemToObject(json, "key", key_to_json(question->key));
    } else if (question->code) {
        cJSON_AddItemToObject(json, "code", code_key_to_json(question->code));
    } else if (question->problem) {
        cJSON_AddStringToObject(json, "problem", question->problem);
    }
    cJSON *variants = question->variants ? cJSON_AddArrayToObject(json, "variants") : NULL;
    for (guint i = 0; variants && i < question->variants->len; i++) {
        describe_question(json_append_object(variants), question->variants->pdata[i]);
    }
}

static void describe_deal(cJSON *json, const Deal *deal) {
    cJSON *hands =
        deal->hands->len > 0 ? cJSON_AddArrayToObject(json, deal_file_name(deal->kind)) : NULL;
    for (guint i = 0; i < deal->hands->len; i++) {
        const Hand *hand = deal->hands->pdata[i];
        cJSON *item = json_append_object(hands);
        cJSON_AddStringToObject(item, "holder", hand->holder);
        cJSON_AddStringToObject(item, "email", hand->email ? hand->email : "");
        cJSON *variants = cJSON_AddObjectToObject(item, "variants");
        for (int exercise = 0; exercise < catalogue_count(deal->catalogue); exercise++) {
            if (hand->variants[exercise] && catalogue_wants(deal->catalogue, exercise)) {
                cJSON_AddStringToObject(variants, catalogue_name(deal->catalogue, exercise),
                                        hand->variants[exercise]);
            }
        }
    }
}

char *keys_file_text(const Quiz *quiz) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", KIND);
    cJSON_AddNumberToObject(json, "schema", KEYS_SCHEMA);
    cJSON_AddStringToObject(json, "loopgrade_version", LOOPGRADE_VERSION);
    if (locale_is_chosen()) {
        cJSON_AddStringToObject(json, "locale", locale_name());
    }
    cJSON *exercises = cJSON_AddArrayToObject(json, "exercises");
    for (guint i = 0; i < quiz_count(quiz); i++) {
        describe_question(json_append_object(exercises), quiz_question(quiz, i));
    }
    cJSON *left_out = cJSON_AddArrayToObject(json, "left_out");
    for (guint i = 0; i < quiz->left_out->len; i++) {
        describe_left_out(json_append_object(left_out), quiz->left_out->pdata[i]);
    }
    for (DealKind kind = 0; kind < DEAL_KINDS; kind++) {
        describe_deal(json, quiz->deals[kind]);
    }
    char *printed = cJSON_PrintUnformatted(json);
    char *text = g_strconcat(printed, "\n", NULL);
    cJSON_free(printed);
    return text;
}

static bool damaged(const char *path, const char *what, GError **error) {
    return problem(error, "%s is damaged: %s. Make it again with `loopgrade export`.", path, what);
}

static bool read_key(Question *question, const cJSON *json, const char *path, GError **error) {
    if (json_string(json, "problem")) {
        question_set_problem(question, json_string(json, "problem"));
        return true;
    }
    if (!json_field(json, "key") && question->settings->is_void) {
        return true;
    }
    if (question->settings->ask == ASK_CODE) {
        question_set_code(question, code_key_from_json(json_field(json, "code")));
    }
    Key *key = key_from_json(json_field(json, "key"));
    if ((key && question_set_key(question, key, NULL)) || question->code) {
        return true;
    }
    g_autofree char *what = g_strdup_printf("the key of %s cannot be used", question->name);
    return damaged(path, what, error);
}

static Settings *read_settings(const cJSON *json, const char *name, const char *path,
                               GError **error) {
    g_autofree char *place = g_strdup_printf("%s, %s", path, name);
    return settings_from_json(json_field(json, "settings"), place, error);
}

static bool read_keys(Question *exercise, const cJSON *json, const char *path, GError **error) {
    if (!json_field(json, "variants")) {
        return read_key(exercise, json, path, error);
    }
    question_expect_variants(exercise);
    const char *previous = "";
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(json, "variants")) {
        const char *name = json_string(item, "variant");
        if (!name || strcmp(previous, name) >= 0 || !json_field(item, "settings")) {
            return damaged(path, "a variant is unnamed, out of order or without settings", error);
        }
        previous = name;
        Settings *settings = read_settings(item, exercise->name, path, error);
        if (!settings ||
            !read_key(question_add_variant(exercise, name, settings), item, path, error)) {
            return false;
        }
    }
    return true;
}

static bool read_deal(Deal *deal, const cJSON *json, const char *path, GError **error) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_field(json, deal_file_name(deal->kind))) {
        const char *holder = json_string(item, "holder");
        const cJSON *variants = json_field(item, "variants");
        if (!holder || !cJSON_IsObject(variants)) {
            return damaged(path, "it does not say who has which variant", error);
        }
        Hand *hand = deal_add_hand(deal, holder, json_string(item, "email"));
        for (const cJSON *variant = variants->child; variant; variant = variant->next) {
            int exercise = catalogue_find_name(deal->catalogue, variant->string);
            if (exercise != NO_EXERCISE && cJSON_IsString(variant)) {
                deal_give(deal, hand, exercise, variant->valuestring);
            }
        }
    }
    return true;
}

/* `only` is as for keys_file_read; "" selects nothing. */
static bool read_exercises(Quiz *quiz, const cJSON *array, const char *only, const char *path,
                           GError **error) {
    const char *previous = "";
    const cJSON *json = NULL;
    cJSON_ArrayForEach(json, array) {
        const char *name = json_string(json, "exercise");
        if (!name || strcmp(previous, name) >= 0 || !json_field(json, "settings")) {
            return damaged(path, "an exercise is unnamed, out of order or without settings", error);
        }
        previous = name;
        Settings *settings = read_settings(json, name, path, error);
        if (!settings) {
            return false;
        }
        if (!exercise_is_selected(name, only)) {
            quiz_leave_out(quiz, name, settings);
        } else if (!read_keys(quiz_add(quiz, name, settings), json, path, error)) {
            return false;
        }
    }
    return true;
}

static bool check_heading(const cJSON *json, const char *path, GError **error) {
    if (g_strcmp0(json_string(json, "kind"), KIND) != 0) {
        return problem(error, "%s is not a file of keys. Make one with `loopgrade export`.", path);
    }
    int schema = json_int(json, "schema", 0);
    if (schema > KEYS_SCHEMA) {
        return problem(
            error, "%s is from a later loopgrade. Upgrade this one, or export the keys with it.",
            path);
    }
    const cJSON *exercises = json_field(json, "exercises");
    return (schema > 0 && cJSON_IsArray(exercises) && exercises->child) ||
           damaged(path, "it has no schema number or no exercises", error);
}

static void upgrade(cJSON *json) {
    cJSON *exercise = NULL;
    cJSON_ArrayForEach(exercise, json_field(json, "exercises")) {
        key_upgrade(cJSON_GetObjectItemCaseSensitive(exercise, "key"));
    }
}

/* Before any settings are read, since those pick their texts by it. */
static bool adopt_locale(const cJSON *json, const char *path, GError **error) {
    const char *locale = json_string(json, "locale");
    return !locale || locale_is_chosen() || locale_choose(locale, NULL) ||
           problem(error, "%s is for the locale \"%s\", which this loopgrade lacks. Give --locale.",
                   path, locale);
}

Quiz *keys_file_read(const char *path, const char *only, GError **error) {
    g_autoptr(cJSON) json = json_read_file(path, KEYS_MAX_MIB, error);
    if (json_int(json, "schema", 0) == 1) {
        upgrade(json);
    }
    g_autoptr(Quiz) quiz = quiz_new();
    bool valid = json && check_heading(json, path, error) && adopt_locale(json, path, error) &&
                 read_exercises(quiz, json_field(json, "exercises"), only, path, error) &&
                 read_exercises(quiz, json_field(json, "left_out"), "", path, error) &&
                 read_deal(quiz->deals[TO_STUDENTS], json, path, error) &&
                 read_deal(quiz->deals[TO_PAPERS], json, path, error);
    return valid ? g_steal_pointer(&quiz) : NULL;
}
