/* For GitHub Actions: annotations on standard output, and summary.md, which is also appended to
 * the step's summary. */
#include "base/problem.h"
#include "base/translate.h"
#include "report/annotations.h"
#include "report/format.h"
#include "report/markdown.h"
#include "report/text.h"

#include <errno.h>

// GitHub drops the whole of a step's summary above 1 MiB. The rest is left for others.
enum { SUMMARY_BYTES = 768 << 10 };

typedef struct {
    const Report *report;
    Annotations annotations;
    GString *summary;
    bool is_cut;
} GitHub;

static void *begin(const Report *report) {
    GitHub *github = g_new0(GitHub, 1);
    github->report = report;
    github->annotations.lines = g_string_new(NULL);
    github->summary = g_string_new(NULL);
    return github;
}

/* Takes back what was added since `start`, if the summary has no room for it. */
static void keep_if_room(GitHub *github, size_t start) {
    if (github->is_cut || github->summary->len > SUMMARY_BYTES) {
        g_string_truncate(github->summary, start);
        github->is_cut = true;
    }
}

static void add_row(GitHub *github, const char *name, const char *result) {
    size_t start = github->summary->len;
    g_string_append(github->summary, "| ");
    markdown_append_text(github->summary, name);
    g_string_append_printf(github->summary, " | %s |\n", result);
    keep_if_room(github, start);
}

static void add_section(GitHub *github, const char *title, const char *text) {
    size_t start = github->summary->len;
    g_string_append(github->summary, "\n### ");
    markdown_append_text(github->summary, title);
    g_string_append(github->summary, "\n\n");
    markdown_append_block(github->summary, text);
    keep_if_room(github, start);
}

static char *answer_result(const Report *report, const Answer *answer) {
    g_autofree char *score = score_fraction(report, answer->score, answer->max_score);
    return g_strconcat(translate(report_verdict(report, answer->verdict)), *score ? ", " : "",
                       score, NULL);
}

static void add_feedback(GitHub *github, const Answer *answer) {
    const Report *report = github->report;
    g_autofree char *result = answer_result(report, answer);
    g_autofree char *title = g_strconcat(answer->question->name, ": ", result, NULL);
    g_autofree char *text = answer_text(report, answer);
    if (answer_needs_words(report, answer)) {
        add_section(github, title, text);
    }
    if (answer->verdict != VERDICT_CORRECT && answer->verdict != VERDICT_UNGRADED) {
        annotate(&github->annotations, report,
                 answer->verdict == VERDICT_MISSING ? ANNOTATION_WARNING : ANNOTATION_ERROR, title,
                 answer->response->source, *text ? text : result);
    }
}

static void add_student(void *state, const Student *student) {
    GitHub *github = state;
    const Report *report = github->report;
    g_autofree char *outcome = student_outcome(report, student);
    if (!report->one_student) {
        g_autofree char *label = student_label(student->who);
        add_row(github, label, outcome);
        return;
    }
    g_string_printf(github->summary, "## loopgrade: %s\n\n| %s | %s |\n|---|---|\n", outcome,
                    _("Exercise"), _("Result"));
    for (guint i = 0; i < student->answer_count; i++) {
        g_autofree char *result = answer_result(report, &student->answers[i]);
        add_row(github, student->answers[i].question->name, result);
    }
    for (guint i = 0; i < student->answer_count; i++) {
        add_feedback(github, &student->answers[i]);
    }
}

static void add_warning(GitHub *github, const char *title, const char *source, const char *text) {
    add_section(github, title, text);
    annotate(&github->annotations, github->report, ANNOTATION_WARNING, title, source, text);
}

static void finish_class(GitHub *github) {
    const Statistics *class = github->report->statistics;
    g_autoptr(GString) heading = g_string_new(NULL);
    g_string_printf(heading, "## loopgrade: %d student%s", class->students,
                    plural(class->students));
    if (report_has_scores(github->report)) {
        g_string_append_printf(heading, ", mean %s of %s", score_text(class->mean).text,
                               score_text(class->max_score).text);
    }
    g_string_append(heading, "\n\n| Student | Result |\n|---|---|\n");
    g_string_prepend(github->summary, heading->str);
    for (guint i = 0; i < class->review->len; i++) {
        const Review *review = &g_array_index(class->review, Review, i);
        g_autofree char *title =
            g_strdup_printf("%s, %s: unreadable", review->who->id, review->question->name);
        add_warning(github, title, NULL, review->reason);
    }
}

static void end(void *state) {
    GitHub *github = state;
    const Report *report = github->report;
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        const Question *question = quiz_question(report->quiz, i);
        if (question->problem) {
            g_autofree char *title = g_strconcat(question->name, ": ungraded", NULL);
            add_warning(github, title, NULL, question->problem);
        }
    }
    if (!report->one_student) {
        finish_class(github);
    }
    for (guint i = 0; i < report->strays->len; i++) {
        const Stray *stray = &g_array_index(report->strays, Stray, i);
        g_autofree char *text = stray_text(stray);
        add_warning(github, _("Not graded"), stray->source, text);
    }
    g_string_append(github->summary, github->is_cut ? "\nThe rest is in report.json.\n" : "");
    output_write(report->output, GITHUB_FORMAT.file, github->summary->str, github->summary->len);
}

static bool publish(void *state, GError **error) {
    const GitHub *github = state;
    fputs(github->annotations.lines->str, stdout);
    const char *path = g_getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path) {
        return true;
    }
    FILE *file = fopen(path, "ae");
    bool written = file && fprintf(file, "\n%s", github->summary->str) >= 0;
    return (file && fclose(file) == 0 && written) ||
           problem(error, "the report is written, but not the step's summary, %s: %s.", path,
                   g_strerror(errno));
}

static void github_free(void *state) {
    GitHub *github = state;
    g_string_free(github->annotations.lines, TRUE);
    g_string_free(github->summary, TRUE);
    g_free(github);
}

const Format GITHUB_FORMAT = {
    .name = "github",
    .file = "summary.md",
    .begin = begin,
    .student = add_student,
    .end = end,
    .publish = publish,
    .free = github_free,
};
