#include "grading/sample.h"

#include "key/lines.h"

GPtrArray *sample_lists(const char *orders) {
    GPtrArray *lists = lines_array_new();
    g_auto(GStrv) rows = g_strsplit(orders, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_ptr_array_add(lists, g_strsplit(*row, "|", -1));
    }
    if (lists->len == 0) {
        g_ptr_array_add(lists, g_new0(char *, 1));
    }
    return lists;
}

GPtrArray *sample_orders(const char *orders) {
    GPtrArray *result = orders_new();
    g_autoptr(GPtrArray) lists = sample_lists(orders);
    for (guint i = 0; i < lists->len; i++) {
        Order *order = g_new0(Order, 1);
        order->lines = g_strdupv(lists->pdata[i]);
        guint count = g_strv_length(order->lines);
        if (count > 0 && line_is_ending(order->lines[count - 1])) {
            bool crashes = g_str_equal(order->lines[count - 1], LINE_CRASHES);
            order->ending = crashes ? ENDING_CRASH : ENDING_NEVER;
            g_clear_pointer(&order->lines[count - 1], g_free);
        }
        g_ptr_array_add(result, order);
    }
    return result;
}

Sample *sample_new(const char *orders) {
    Sample *sample = g_new0(Sample, 1);
    sample->settings = settings_new();
    sample->key = key_new();
    sample->key->source_name = g_strdup("exercise.js");
    sample->key->source = g_strdup("");
    sample->key->node_version = DEFAULT_NODE_VERSION;
    sample->key->lag_ms = DEFAULT_LAG_MS;
    sample->key->complete = true;
    sample->key->orders = sample_orders(orders);
    return sample;
}

void sample_set_source(Sample *sample, const char *source) {
    g_free(sample->key->source);
    sample->key->source = g_strdup(source);
}

void sample_free(Sample *sample) {
    rubric_free(sample->rubric);
    key_free(sample->key);
    settings_free(sample->settings);
    g_free(sample);
}

void sample_add_belief(Sample *sample, const char *id, const char *orders) {
    WhatIf *what_if = key_add_what_if(sample->key, WHAT_IF_WRONG_RULE, sample_orders(orders));
    what_if->id = g_strdup(id);
}

const Rubric *sample_rubric(Sample *sample) {
    if (!sample->rubric) {
        g_autoptr(GError) error = NULL;
        sample->rubric = rubric_new(sample->key, sample->settings, &error);
        ck_assert_msg(sample->rubric, "%s", error ? error->message : "");
    }
    return sample->rubric;
}

Grade *sample_grade_at(Sample *sample, const char *answer, FeedbackLevel level) {
    return grade_answer(sample_rubric(sample), answer, strlen(answer), level);
}

Grade *sample_grade(Sample *sample, const char *answer) {
    return sample_grade_at(sample, answer, FEEDBACK_FULL);
}

char *answer_of(const char *orders) {
    GString *answer = g_string_new(orders);
    g_string_replace(answer, "\n", "|or|", 0);
    return g_strdelimit(g_string_free(answer, false), "|", '\n');
}

char *read_as(const Grade *grade) {
    GString *text = g_string_new(grade->verdict == VERDICT_UNREADABLE ? "?" : "");
    for (guint i = 0; i < grade->read_as->len; i++) {
        g_autofree char *order = g_strjoinv("|", grade->read_as->pdata[i]);
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", order);
    }
    return g_string_free(text, false);
}

void shuffle(GPtrArray *array, GRand *random) {
    for (guint count = array->len; count > 1; count--) {
        int other = g_rand_int_range(random, 0, (int)count);
        void *last = array->pdata[count - 1];
        array->pdata[count - 1] = array->pdata[other];
        array->pdata[other] = last;
    }
}
