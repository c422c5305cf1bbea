#include "report/lms/labels.h"

#include "base/pattern.h"
#include "base/translate.h"
#include "key/lines.h"

struct Labels {
    GPtrArray *lines, *labels; // of char *, in step
};

typedef enum { SCHEME_LETTERS, SCHEME_NUMBERS, SCHEME_BOTH } Scheme;

static char *label_of(Scheme scheme, guint index) {
    return scheme == SCHEME_LETTERS
               ? g_strdup_printf("%c", 'A' + (int)index)
               : g_strdup_printf("%s%u", scheme == SCHEME_BOTH ? "L" : "", index + 1);
}

/* With the line "B: tick" under the label A, a student who knows the order could type B. */
static Scheme choose_scheme(const GPtrArray *lines) {
    static Pattern lone_letter =
        BYTE_PATTERN("(?i)(?<![\\w\\x80-\\xff'])[a-z](?![\\w\\x80-\\xff'])");
    static Pattern lone_number = BYTE_PATTERN("\\b[0-9]+\\b");
    bool has_letter = false;
    bool has_number = false;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        has_letter |= pattern_matches(&lone_letter, line);
        has_number |= pattern_matches(&lone_number, line);
    }
    return !has_letter && lines->len <= 'Z' - 'A' + 1 ? SCHEME_LETTERS
           : !has_number                              ? SCHEME_NUMBERS
                                                      : SCHEME_BOTH;
}

Labels *labels_new(char *const *lines) {
    Labels *labels = g_new(Labels, 1);
    *labels =
        (Labels){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    for (; *lines; lines++) {
        g_ptr_array_add(labels->lines, g_strdup(*lines));
    }
    // Every question has these, so that they give nothing away.
    g_ptr_array_add(labels->lines, g_strdup(LINE_CRASHES));
    g_ptr_array_add(labels->lines, g_strdup(LINE_NEVER_ENDS));
    g_ptr_array_add(labels->lines, g_strdup(LINE_NOTHING));
    Scheme scheme = choose_scheme(labels->lines);
    for (guint i = 0; i < labels->lines->len; i++) {
        g_ptr_array_add(labels->labels, label_of(scheme, i));
    }
    return labels;
}

void labels_free(Labels *labels) {
    if (labels) {
        g_ptr_array_unref(labels->lines);
        g_ptr_array_unref(labels->labels);
        g_free(labels);
    }
}

void labels_describe(const Labels *labels, cJSON *values) {
    cJSON *list = cJSON_AddArrayToObject(values, "labels");
    for (guint i = 0; i < labels->lines->len; i++) {
        const char *line = labels->lines->pdata[i];
        g_autofree char *shown = line_is_reserved(line) ? answer_word(line) : g_strdup(line);
        cJSON *item = json_append_object(list);
        cJSON_AddStringToObject(item, "label", labels->labels->pdata[i]);
        cJSON_AddStringToObject(item, "line", shown);
    }
    char *const *first = (char **)labels->labels->pdata;
    g_autofree char *example = g_strjoin(" ", first[1], first[0], first[2], NULL);
    cJSON_AddStringToObject(values, "example", example);
}

static char *joined(const Labels *labels, char *const *order, const char *separator) {
    GString *text = g_string_new(NULL);
    for (char *const *line = order; *line; line++) {
        guint index = 0;
        if (!g_ptr_array_find_with_equal_func(labels->lines, *line, g_str_equal, &index)) {
            g_assert_not_reached();
        }
        g_string_append(text, line > order ? separator : "");
        g_string_append(text, labels->labels->pdata[index]);
    }
    return g_string_free(text, FALSE);
}

char **labels_spell(const Labels *labels, char *const *order) {
    static char *const NOTHING[] = {LINE_NOTHING, NULL};
    order = *order ? order : NOTHING;
    GPtrArray *spellings = g_ptr_array_new();
    g_ptr_array_add(spellings, joined(labels, order, " "));
    if (order[1]) {
        g_ptr_array_add(spellings, joined(labels, order, ", "));
        g_ptr_array_add(spellings, joined(labels, order, ","));
    }
    const char *last = labels->labels->pdata[labels->labels->len - 1];
    if (order[1] && !last[1]) { // "1 2" run together might be the label 12
        g_ptr_array_add(spellings, joined(labels, order, ""));
    }
    return lines_finish(spellings);
}
