/* junit.xml: a suite for each student, and a case for each answer. */
#include "base/terminal.h"
#include "report/format.h"
#include "report/text.h"

typedef struct {
    const Report *report;
    FILE *stream;
    int suites;
} Junit;

/* The element that a verdict puts into its case; NULL for a pass. */
static const char *const OUTCOMES[VERDICTS] = {
    [VERDICT_PARTIAL] = "failure",  [VERDICT_WRONG] = "failure",    [VERDICT_MISSING] = "failure",
    [VERDICT_UNREADABLE] = "error", [VERDICT_UNGRADED] = "skipped",
};

/* XML cannot hold control characters, U+FFFE or U+FFFF, not even as references. */
static void write_line(FILE *stream, const char *text) {
    g_autofree char *visible = terminal_text(text);
    g_autofree char *escaped = g_markup_escape_text(visible, -1);
    g_autoptr(GString) legal = g_string_new(escaped);
    g_string_replace(legal, "\uFFFE", "\uFFFD", 0);
    g_string_replace(legal, "\uFFFF", "\uFFFD", 0);
    fputs(legal->str, stream);
}

static void write_lines(FILE *stream, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        fputs(line == lines ? "" : "\n", stream);
        write_line(stream, *line);
    }
}

static void write_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    write_line(stream, value);
    fputc('"', stream);
}

static void *begin(const Report *report) {
    Junit *junit = g_new(Junit, 1);
    *junit = (Junit){.report = report, .stream = output_open(report->output, JUNIT_FORMAT.file)};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"loopgrade\">\n",
          junit->stream);
    return junit;
}

static void write_case(const Junit *junit, const char *class_name, const Answer *answer) {
    FILE *stream = junit->stream;
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", class_name);
    write_attribute(stream, "name", answer->question->name);
    const char *outcome = OUTCOMES[answer->verdict];
    if (!outcome) {
        fputs(" time=\"0\"/>\n", stream);
        return;
    }
    const char *verdict = report_verdict(junit->report, answer->verdict);
    g_autofree char *score = score_fraction(junit->report, answer->score, answer->max_score);
    g_autofree char *text = answer_text(junit->report, answer);
    fprintf(stream, " time=\"0\">\n      <%s message=\"%s%s%s\"", outcome, verdict,
            *score ? " " : "", score);
    if (answer->verdict != VERDICT_UNGRADED) {
        write_attribute(stream, "type", verdict);
    }
    fputc('>', stream);
    write_lines(stream, text);
    fprintf(stream, "</%s>\n    </testcase>\n", outcome);
}

static int count_outcome(const Student *student, const char *outcome) {
    int count = 0;
    for (guint i = 0; i < student->answer_count; i++) {
        count += g_strcmp0(OUTCOMES[student->answers[i].verdict], outcome) == 0;
    }
    return count;
}

static void write_suite(void *state, const Student *student) {
    Junit *junit = state;
    junit->suites++;
    // GitLab drops a case whose names are another's, and some releases compare only their ASCII.
    const char *id = student->who->id;
    g_autofree char *class_name =
        g_str_is_ascii(id) ? g_strdup(id) : g_strdup_printf("%s #%d", id, junit->suites);
    g_autofree char *label = student_label(student->who);
    fputs("  <testsuite", junit->stream);
    write_attribute(junit->stream, "name", label);
    fprintf(junit->stream,
            " tests=\"%u\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"0\">\n",
            student->answer_count, count_outcome(student, "failure"),
            count_outcome(student, "error"), count_outcome(student, "skipped"));
    for (guint i = 0; i < student->answer_count; i++) {
        write_case(junit, class_name, &student->answers[i]);
    }
    fputs("  </testsuite>\n", junit->stream);
}

static void end(void *state) {
    const Junit *junit = state;
    fputs("</testsuites>\n", junit->stream);
}

const Format JUNIT_FORMAT = {
    .name = "junit",
    .file = "junit.xml",
    .begin = begin,
    .student = write_suite,
    .end = end,
    .free = g_free,
};
