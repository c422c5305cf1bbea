#include "report/sample.h"

#include "base/files.h"

void write_exercise(const char *name, const char *body, const char *settings) {
    g_autofree char *path = g_strdup_printf("exercises/%s/exercise.c", name);
    g_autofree char *source =
        g_strdup_printf("#include <loopgrade.h>\nvoid exercise(void) {\n%s\n}\n", body);
    write_file(path, source);
    if (settings) {
        g_autofree char *settings_path = g_strdup_printf("exercises/%s/exercise.json", name);
        write_file(settings_path, settings);
    }
}

void write_answer(const char *student, const char *exercise, const char *text) {
    g_autofree char *path = g_strdup_printf("solutions/%s/%s.txt", student, exercise);
    write_file(path, text);
}

void write_course(void) {
    // The tests may themselves run in GitHub Actions.
    g_unsetenv("GITHUB_STEP_SUMMARY");
    g_unsetenv("GITHUB_WORKSPACE");
    write_exercise("queues",
                   "set_timeout(say, \"timer\", 0);\nqueue_microtask(say, \"job\");\n"
                   "next_tick(say, \"tick\");\nconsole_log(\"main\");",
                   "{\"points\": 2, \"explanation\": \"Ticks come before jobs.\"}");
    write_exercise("race", "set_timeout(say, \"timeout\", 0);\nset_immediate(say, \"immediate\");",
                   "{\"ask\": \"all\"}");
}

void write_class(void) {
    write_course();
    write_answer("sample-a", "queues", QUEUES_RIGHT);
    write_answer("sample-a", "race", RACE_RIGHT);
    write_answer("sample-b", "queues", QUEUES_SWAPPED);
    write_answer("sample-b", "race", RACE_HALF);
    write_answer("sample-c", "queues", QUEUES_REVERSED);
    write_answer("sample-d", "queues", "No idea at all\n");
    write_answer("sample-d", "race", RACE_RIGHT);
}

const cJSON *find_item(const cJSON *array, const char *field, const char *value) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, array) {
        if (g_strcmp0(json_string(item, field), value) == 0) {
            break;
        }
    }
    ck_assert_msg(item, "no %s is %s", field, value);
    return item;
}

const cJSON *find_student(const cJSON *report, const char *id) {
    return find_item(json_field(report, "students"), "id", id);
}

const cJSON *find_answer(const cJSON *report, const char *id, const char *exercise) {
    return find_item(json_field(find_student(report, id), "answers"), "exercise", exercise);
}

double number_at(const cJSON *object, const char *field) {
    ck_assert_msg(cJSON_IsNumber(json_field(object, field)), "%s is no number", field);
    return cJSON_GetNumberValue(json_field(object, field));
}

void assert_answer(const cJSON *report, const char *id, const char *exercise, const char *verdict,
                   double score) {
    const cJSON *answer = find_answer(report, id, exercise);
    ck_assert_msg(g_str_equal(json_string(answer, "verdict"), verdict) &&
                      number_at(answer, "score") == score,
                  "%s, %s: %s %g, not %s %g", id, exercise, json_string(answer, "verdict"),
                  number_at(answer, "score"), verdict, score);
}

void assert_file_is(const char *path, const char *expected) {
    g_autofree char *text = read_file(path);
    ck_assert_msg(g_str_equal(text, expected), "%s is:\n%.1500s\nnot:\n%.1500s", path, text,
                  expected);
}

void assert_file_has(const char *path, const char *part) {
    g_autofree char *text = read_file(path);
    assert_contains(text, part);
}

void assert_folder_is(const char *path, const char *expected) {
    g_auto(GStrv) names = folder_names(path, NULL);
    ck_assert_ptr_nonnull(names);
    g_autofree char *joined = g_strjoinv(" ", names);
    ck_assert_str_eq(joined, expected);
}

void assert_valid_report(const char *path) {
    g_autoptr(Result) result = run("/usr/bin/python3", FIXTURES "/validate_report.py",
                                   PROJECT_ROOT "/reports/report.schema.json", path);
    assert_status(result, 0);
}
