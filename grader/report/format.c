#include "report/format.h"

#include "base/problem.h"

static const Format *const FORMATS[] = {
    &JSON_FORMAT,       &HTML_FORMAT,   &CSV_FORMAT,    &JUNIT_FORMAT,  &GITHUB_FORMAT,
    &GRADESCOPE_FORMAT, &MOODLE_FORMAT, &REVIEW_FORMAT, &ROSTER_FORMAT, &CHANGES_FORMAT,
};

void *format_keep_report(const Report *report) {
    return (Report *)report;
}

const Format *format_at(size_t index) {
    return index < G_N_ELEMENTS(FORMATS) ? FORMATS[index] : NULL;
}

static const Format *find_format(const char *name, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i]->name) {
            if (g_ascii_strcasecmp(FORMATS[i]->name, name) == 0) {
                return FORMATS[i];
            }
            g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", FORMATS[i]->name);
        }
    }
    problem(error, "--format takes a list of %s, not \"%s\".", known->str, name);
    return NULL;
}

GPtrArray *formats_named(const char *list, GError **error) {
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    g_ptr_array_add(formats, (Format *)&JSON_FORMAT);
    g_auto(GStrv) names = g_strsplit(list ? list : "", ",", -1);
    for (char **name = names; *name; name++) {
        if (!*g_strstrip(*name)) {
            continue;
        }
        const Format *format = find_format(*name, error);
        if (!format) {
            return NULL;
        }
        if (!g_ptr_array_find(formats, format, NULL)) {
            g_ptr_array_add(formats, (Format *)format);
        }
    }
    return g_steal_pointer(&formats);
}
