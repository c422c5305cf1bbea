#include "grading/fuzzer.h"

#include "grading/sample.h"

static void check_grade(const Grade *grade) {
    g_assert_true(grade->share >= 0 && grade->share <= 1);
    g_assert_true((grade->verdict == VERDICT_UNREADABLE) == (grade->reason != NULL));
    g_assert_true((grade->verdict <= VERDICT_WRONG) == (grade->read_as->len > 0));
    g_assert_true(g_utf8_validate(grade->feedback, -1, NULL));
    for (guint i = 0; i < grade->read_as->len; i++) {
        for (char **line = grade->read_as->pdata[i]; *line; line++) {
            g_assert_true(**line && g_utf8_validate(*line, -1, NULL) && !strchr(*line, '\n'));
        }
    }
}

/* The program prints its lines as given, or with the first two swapped. */
static Sample *sample_printing(const char *lines) {
    g_autofree char *twice = g_strconcat(lines, "\n", lines, NULL);
    Sample *sample = sample_new(twice);
    char **second = ((Order *)sample->key->orders->pdata[1])->lines;
    if (second[0] && second[1]) {
        char *first = second[0];
        second[0] = second[1];
        second[1] = first;
    }
    g_free(sample->key->source);
    sample->key->source = g_strconcat("log('never printed'); ", lines, NULL);
    sample->settings->ask = strlen(lines) % 2 ? ASK_ALL : ASK_ONE;
    sample->rubric = rubric_new(sample->key, sample->settings, NULL);
    return sample;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    const char *end = memchr(text, '\n', size);
    if (!end || !g_utf8_validate(text, end - text, NULL)) {
        return 0;
    }
    g_autofree char *lines = g_strndup(text, end - text);
    g_autoptr(Sample) sample = sample_printing(lines);
    if (!sample->rubric) {
        return 0; // it prints a reserved line
    }
    g_autoptr(Grade) grade = grade_answer(sample->rubric, end, text + size - end, FEEDBACK_FULL);
    check_grade(grade);

    // Whatever the lines look like, an exact match wins.
    g_autofree char *model = rubric_model_answer(sample->rubric);
    g_autoptr(Grade) best = sample_grade(sample, model);
    g_assert_true(best->verdict == VERDICT_CORRECT && !best->notes[0]);
    return 0;
}
