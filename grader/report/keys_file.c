#include "report/keys_file.h"

#include "base/json_file.h"
#include "base/problem.h"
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
        cJSON_AddStringToObject(settings, "title", question->settings->title);
    }
}

static void describe_question(cJSON *json, const Question *question) {
    cJSON_AddStringToObject(json, "exercise", question->name);
    cJSON *settings = settings_to_json(question->settings);
    cJSON_AddItemToObject(json, "settings", settings);
    const GArray *choices = question->rubric ? rubric_choices(question->rubric) : NULL;
    if (choices && !question->settings->choices) { // another release might pick others
        cJSON_AddItemToObject(settings, "choices", choices_to_json(choices));
    }
    if (question->key) {
        cJSON_AddItemToObject(json, "key", key_to_json(question->key));
    } else if (question->problem) {
        cJSON_AddStringToObject(json, "problem", question->problem);
    }
}

char *keys_file_text(const Quiz *quiz) {
    g_autoptr(cJSON) json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", KIND);
    cJSON_AddNumberToObject(json, "schema", KEYS_SCHEMA);
    cJSON_AddStringToObject(json, "loopgrade_version", LOOPGRADE_VERSION);
    cJSON *exercises = cJSON_AddArrayToObject(json, "exercises");
    for (guint i = 0; i < quiz_count(quiz); i++) {
        describe_question(json_append_object(exercises), quiz_question(quiz, i));
    }
    cJSON *left_out = cJSON_AddArrayToObject(json, "left_out");
    for (guint i = 0; i < quiz->left_out->len; i++) {
        describe_left_out(json_append_object(left_out), quiz->left_out->pdata[i]);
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
    Key *key = key_from_json(json_field(json, "key"));
    if (key && question_set_key(question, key, NULL)) {
        return true;
    }
    g_autofree char *what = g_strdup_printf("the key of %s cannot be used", question->name);
    return damaged(path, what, error);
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
        g_autofree char *place = g_strdup_printf("%s, %s", path, name);
        Settings *settings = settings_from_json(json_field(json, "settings"), place, error);
        if (!settings) {
            return false;
        }
        if (!exercise_is_selected(name, only)) {
            quiz_leave_out(quiz, name, settings);
        } else if (!read_key(quiz_add(quiz, name, settings), json, path, error)) {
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

Quiz *keys_file_read(const char *path, const char *only, GError **error) {
    g_autoptr(cJSON) json = json_read_file(path, KEYS_MAX_MIB, error);
    if (json_int(json, "schema", 0) == 1) {
        upgrade(json);
    }
    g_autoptr(Quiz) quiz = quiz_new();
    bool valid = json && check_heading(json, path, error) &&
                 read_exercises(quiz, json_field(json, "exercises"), only, path, error) &&
                 read_exercises(quiz, json_field(json, "left_out"), "", path, error);
    return valid ? g_steal_pointer(&quiz) : NULL;
}
