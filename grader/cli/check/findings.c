#include "cli/check/findings.h"

#include "base/layout.h"
#include "base/terminal.h"

Findings *findings_new(void) {
    Findings *findings = g_new(Findings, 1);
    for (Severity severity = 0; severity < SEVERITIES; severity++) {
        findings->texts[severity] = g_ptr_array_new_with_free_func(g_free);
    }
    findings->facts = g_string_new(NULL);
    return findings;
}

void findings_free(Findings *findings) {
    for (Severity severity = 0; severity < SEVERITIES; severity++) {
        g_ptr_array_unref(findings->texts[severity]);
    }
    g_string_free(findings->facts, TRUE);
    g_free(findings);
}

void findings_take(Findings *findings, Severity severity, char *text) {
    if (text) {
        g_ptr_array_add(findings->texts[severity], text);
    }
}

void findings_add(Findings *findings, Severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    findings_take(findings, severity, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void findings_add_fact(Findings *findings, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append(findings->facts, findings->facts->len > 0 ? ", " : ": ");
    g_string_append_vprintf(findings->facts, format, arguments);
    va_end(arguments);
}

/* An indented line is quoted from a program or a compiler, and keeps its layout. */
static void print_finding(const char *colour, const char *label, const char *text) {
    enum { INDENT = 6 };
    const Palette *palette = terminal_palette(stdout);
    int indent = INDENT + (int)strlen(label) + 2;
    printf("%*s%s%s:%s ", INDENT, "", colour, label, palette->reset);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        printf("%*s", line == lines ? 0 : indent, "");
        if (**line == ' ') {
            g_autofree char *inert = terminal_text(*line);
            puts(inert);
        } else {
            print_wrapped(stdout, indent, *line);
        }
    }
}

void findings_print(const Findings *findings, const char *name, gboolean with_notes) {
    const Palette *palette = terminal_palette(stdout);
    const struct {
        const char *status, *status_colour, *label, *colour;
    } styles[SEVERITIES] = {
        [SEVERITY_ERROR] = {"FAIL", palette->red, "error", palette->red},
        [SEVERITY_WARNING] = {"WARN", palette->yellow, "warning", palette->yellow},
        [SEVERITY_NOTE] = {"ok", palette->green, "note", palette->dim},
    };
    Severity gravest = SEVERITY_ERROR;
    while (gravest < SEVERITY_NOTE && findings->texts[gravest]->len == 0) {
        gravest++;
    }
    g_autofree char *inert = terminal_text(name);
    printf("%s%-4s%s  %s%s%s%s\n", styles[gravest].status_colour, styles[gravest].status,
           palette->reset, palette->bold, inert, palette->reset, findings->facts->str);
    for (Severity severity = 0; severity < (with_notes ? SEVERITIES : SEVERITY_NOTE); severity++) {
        for (guint i = 0; i < findings->texts[severity]->len; i++) {
            print_finding(styles[severity].colour, styles[severity].label,
                          findings->texts[severity]->pdata[i]);
        }
    }
    fflush(stdout);
}
