/* As a tree, a large class's report would take gigabytes. So the outer object and its arrays are
 * walked here, and cJSON is given one item at a time. */
#include "report/earlier.h"

#include "base/problem.h"
#include "report/json/parts.h"

typedef struct {
    const char *at, *end;
    const Quiz *quiz;
    GHashTable *indexes; // from a question's name to its index plus 1
    EarlierReport *earlier;
    int schema;
    bool has_students;
    const char *complaint; // why the file is of no use, if that is not for its syntax
} Reader;

static void skip_space(Reader *reader) {
    while (reader->at < reader->end && g_ascii_isspace(*reader->at)) {
        reader->at++;
    }
}

static bool take(Reader *reader, const char *token) {
    skip_space(reader);
    size_t length = strlen(token);
    bool found =
        (size_t)(reader->end - reader->at) >= length && memcmp(reader->at, token, length) == 0;
    reader->at += found ? length : 0;
    return found;
}

static cJSON *take_value(Reader *reader) {
    return cJSON_ParseWithLengthOpts(reader->at, (size_t)(reader->end - reader->at), &reader->at,
                                     false);
}

static bool read_answer(Reader *reader, const cJSON *json, EarlierAnswer *answers) {
    const char *exercise = json_string(json, "exercise");
    const char *verdict = json_string(json, "verdict");
    const cJSON *score = json_field(json, "score");
    const cJSON *max_score = json_field(json, "max_score");
    if (cJSON_IsNull(score)) {
        reader->complaint = "has no scores, as it was made with --feedback format";
    }
    if (!exercise || !verdict || !cJSON_IsNumber(score) || !cJSON_IsNumber(max_score)) {
        return false;
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->indexes, exercise));
    GPtrArray *dropped = reader->earlier->dropped;
    if (number > 0) {
        answers[number - 1] =
            (EarlierAnswer){true, round_score(score->valuedouble),
                            round_score(max_score->valuedouble), g_intern_string(verdict)};
    } else if (!g_ptr_array_find_with_equal_func(dropped, exercise, g_str_equal, NULL)) {
        g_ptr_array_add(dropped, g_strdup(exercise));
    }
    return true;
}

static bool read_student(Reader *reader) {
    g_autoptr(cJSON) json = take_value(reader);
    const char *id = json_string(json, "id");
    if (!id || !cJSON_IsArray(json_field(json, "answers"))) {
        return false;
    }
    EarlierAnswer *answers = g_new0(EarlierAnswer, quiz_count(reader->quiz));
    bool valid = g_hash_table_insert(reader->earlier->students, g_strdup(id), answers);
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, json_field(json, "answers")) {
        valid = valid && read_answer(reader, answer, answers);
    }
    return valid;
}

static bool skip_value(Reader *reader) {
    g_autoptr(cJSON) value = take_value(reader);
    return value != NULL;
}

/* Reads items with commas between them, and then `closer`. */
static bool read_list(Reader *reader, bool (*read_item)(Reader *), const char *closer) {
    if (take(reader, closer)) {
        return true;
    }
    do {
        if (!read_item(reader)) {
            return false;
        }
    } while (take(reader, ","));
    return take(reader, closer);
}

static bool read_field(Reader *reader) {
    g_autoptr(cJSON) name = take_value(reader);
    if (!cJSON_IsString(name) || !take(reader, ":")) {
        return false;
    }
    if (take(reader, "[")) {
        bool is_students = g_str_equal(name->valuestring, "students");
        reader->has_students = reader->has_students || is_students;
        return read_list(reader, is_students ? read_student : skip_value, "]");
    }
    g_autoptr(cJSON) value = take_value(reader);
    if (g_str_equal(name->valuestring, "schema") && cJSON_IsNumber(value)) {
        reader->schema = value->valueint;
    }
    return value && reader->schema <= REPORT_SCHEMA;
}

static bool read_report(Reader *reader, GError **error) {
    take(reader, "\uFEFF");
    bool valid = take(reader, "{") && read_list(reader, read_field, "}");
    skip_space(reader);
    if (valid && reader->at == reader->end && reader->schema > 0 && reader->has_students) {
        return true;
    }
    const char *path = reader->earlier->path;
    if (reader->schema > REPORT_SCHEMA) {
        return problem(error, "%s is from a later loopgrade. Upgrade this one.", path);
    }
    return problem(error, "%s %s. Give --compare a copy of the report.json from an earlier run.",
                   path, reader->complaint ? reader->complaint : "is not a whole report in UTF-8");
}

EarlierReport *earlier_report_read(const char *path, const Quiz *quiz, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        problem(error, "there is no file %s. Give --compare the report.json from an earlier run.",
                path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file) {
        return NULL;
    }
    g_autoptr(EarlierReport) earlier = g_new(EarlierReport, 1);
    earlier->path = g_strdup(path);
    earlier->students = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    earlier->dropped = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < quiz_count(quiz); i++) {
        g_hash_table_insert(indexes, quiz_question(quiz, i)->name, GUINT_TO_POINTER(i + 1));
    }
    size_t length = g_mapped_file_get_length(file);
    const char *text = length > 0 ? g_mapped_file_get_contents(file) : "";
    if (!g_utf8_validate_len(text, length, NULL)) {
        length = 0;
    }
    Reader reader = {
        .at = text, .end = text + length, .quiz = quiz, .indexes = indexes, .earlier = earlier};
    return read_report(&reader, error) ? g_steal_pointer(&earlier) : NULL;
}

void earlier_report_free(EarlierReport *earlier) {
    g_free(earlier->path);
    g_hash_table_unref(earlier->students);
    g_ptr_array_unref(earlier->dropped);
    g_free(earlier);
}
