#include "variants.h"

#include "grading/grade.h"
#include "grading/quality.h"
#include "runner/runner.h"

cJSON *orders_of(const char *path) {
    g_autoptr(Result) result = loopgrade("run", path, "--json", "--runs", "0");
    assert_status(result, 0);
    assert_lacks(result->err, "warning"); // so it is not fragile
    g_autoptr(cJSON) json = parse_json(result->out);
    return cJSON_DetachItemFromObject(json, "orders");
}

static char *judge(const char *path, const char *answer) {
    g_autoptr(Exercise) exercise = exercise_open(path);
    g_autoptr(Key) key = make_key(exercise, (KeyOptions){.teaching = true}, NULL);
    ck_assert_msg(key, "%s has no key", path);
    g_autoptr(Rubric) rubric = rubric_new(key, exercise->settings, NULL);
    ck_assert_msg(rubric, "%s cannot be graded", path);
    if (answer) {
        g_autoptr(Grade) grade = grade_answer(rubric, answer, strlen(answer), FEEDBACK_SCORE);
        ck_assert_int_eq(grade->verdict, VERDICT_CORRECT);
    }
    g_autoptr(GPtrArray) caught = quality_misconceptions(rubric);
    GString *ids = g_string_new(NULL);
    for (guint i = 0; i < caught->len; i++) {
        g_string_append_printf(ids, "%s ", ((const WhatIf *)caught->pdata[i])->id);
    }
    return g_string_free(ids, FALSE);
}

char *misconceptions_of(const char *path) {
    return judge(path, NULL);
}

static int count_new_lines(const cJSON *orders, GHashTable *seen) {
    int count = 0;
    for (const cJSON *order = orders->child; order; order = order->next) {
        g_auto(GStrv) lines = json_to_strings(json_field(order, "lines"));
        count += (int)g_strv_length(lines);
        ck_assert_msg(g_hash_table_add(seen, g_strjoinv("\n", lines)), "an order is shared");
    }
    return count;
}

void assert_fair_variants(const char *exercise, guint count) {
    g_autoptr(Exercise) opened = exercise_open(exercise);
    ck_assert_uint_eq(opened->variants ? g_strv_length(opened->variants) : 0, count);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *source = LOOPGRADE_JAVASCRIPT && opened->js_file ? opened->js_file : opened->c_file;
    g_autofree char *own = g_build_filename(exercise, source, NULL);
    g_autoptr(cJSON) original = orders_of(own);
    g_autofree char *caught = misconceptions_of(exercise);
    int lines = count_new_lines(original, seen);
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(exercise, "variants", opened->variants[i], NULL);
        g_autoptr(cJSON) orders = orders_of(path);
        ck_assert_int_eq(cJSON_GetArraySize(orders), cJSON_GetArraySize(original));
        ck_assert_int_eq(count_new_lines(orders, seen), lines);
        g_autofree char *reference = g_build_filename(path, "reference.txt", NULL);
        g_autofree char *answer = read_file(reference);
        g_autofree char *its_own = judge(path, answer);
        ck_assert_str_eq(its_own, caught);
    }
}
