#include "generate/quotations.h"

#include "generate/labels.h"

/* Students see the question, so there a word counts only in quotes. */
#define IN_QUOTES "[`'\"‘“]\\s*(%s|%s)\\s*[`'\"’”]"
#define AS_A_WORD "(?<![\\pL\\pN])(%s|%s)(?![\\pL\\pN])"

/* "A: tick" may also go by "A". */
static bool mentions(const char *text, const char *label, bool only_in_quotes) {
    g_autofree char *whole = g_regex_escape_string(label, -1);
    g_autofree char *tag = g_regex_escape_string(label, (int)strcspn(label + 1, ":") + 1);
    g_autofree char *pattern = g_strdup_printf(only_in_quotes ? IN_QUOTES : AS_A_WORD, whole, tag);
    return text && g_regex_match_simple(pattern, text, 0, 0);
}

/* NULL if the text mentions no label. */
static char *with_legend(const char *text, bool only_in_quotes, const Stencil *stencil,
                         const GPtrArray *labels) {
    g_autoptr(GString) legend = g_string_new(NULL);
    for (guint i = 0; i < stencil->labels->len; i++) {
        const char *old = stencil->labels->pdata[i];
        if (mentions(text, old, only_in_quotes)) {
            g_string_append_printf(legend, "%s`%s` → `%s`", legend->len > 0 ? ", " : "", old,
                                   (const char *)labels->pdata[i]);
        }
    }
    return legend->len > 0 ? g_strdup_printf("%s (%s)", text, legend->str) : NULL;
}

/* In each language that the text has. */
static void add_legend(cJSON *fields, const char *name, const Settings *settings,
                       const Stencil *stencil, const GPtrArray *labels) {
    g_autoptr(cJSON) value = cJSON_Duplicate(json_field(settings->texts, name), true);
    bool has_legend = false;
    for (cJSON *text = cJSON_IsObject(value) ? value->child : value; text; text = text->next) {
        g_autofree char *longer =
            with_legend(text->valuestring, g_str_equal(name, "question"), stencil, labels);
        has_legend |= longer && cJSON_SetValuestring(text, longer);
    }
    if (has_legend) {
        cJSON_AddItemToObject(fields, name, g_steal_pointer(&value));
    }
}

/* From each line of the original, trimmed, to the stencil's. It borrows the latter. */
static GHashTable *marked_lines(const Stencil *stencil) {
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < stencil->key->orders->len; i++) {
        for (char **line = ((Order *)stencil->key->orders->pdata[i])->lines; *line; line++) {
            g_hash_table_insert(lines, g_strstrip(placeholders_fill(*line, stencil->labels)),
                                *line);
        }
    }
    return lines;
}

/* An accepted order may hold a line that is never printed. */
static char *translated(GHashTable *lines, const char *line, const Stencil *stencil,
                        const GPtrArray *labels) {
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    const char *marked = g_hash_table_lookup(lines, trimmed);
    guint number = 0;
    if (marked) {
        return placeholders_fill(marked, labels);
    }
    return g_ptr_array_find_with_equal_func(stencil->labels, trimmed, g_str_equal, &number)
               ? g_strdup(labels->pdata[number])
               : g_strdup(line);
}

static int compare_orders(const void *left, const void *right) {
    return order_compare(&(Order){.lines = *(char **const *)left},
                         &(Order){.lines = *(char **const *)right});
}

static void add_orders(cJSON *fields, const char *name, const GPtrArray *orders,
                       const Stencil *stencil, const GPtrArray *labels) {
    if (!orders || orders->len == 0) {
        return;
    }
    g_autoptr(GHashTable) lines = marked_lines(stencil);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < orders->len; i++) {
        char **order = g_strdupv(orders->pdata[i]);
        for (char **line = order; *line; line++) {
            g_autofree char *old = *line;
            *line = translated(lines, old, stencil, labels);
        }
        g_ptr_array_add(sorted, order);
    }
    g_ptr_array_sort(sorted, compare_orders); // or the same choices would be right in every variant
    cJSON *list = cJSON_AddArrayToObject(fields, name);
    for (guint i = 0; i < sorted->len; i++) {
        cJSON_AddItemToArray(list, json_from_strings(sorted->pdata[i]));
    }
}

cJSON *quotations_for(const Settings *settings, const Stencil *stencil, const GPtrArray *labels) {
    cJSON *fields = cJSON_CreateObject();
    add_legend(fields, "question", settings, stencil, labels);
    add_legend(fields, "explanation", settings, stencil, labels);
    add_orders(fields, "required", settings->required, stencil, labels);
    add_orders(fields, "also_accept", settings->also_accept, stencil, labels);
    add_orders(fields, "choices", settings->choices, stencil, labels);
    return fields;
}

bool settings_quote_lines(const Settings *settings, const Stencil *stencil) {
    g_autoptr(cJSON) fields = quotations_for(settings, stencil, stencil->labels);
    return fields->child;
}
