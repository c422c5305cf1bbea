/* One student's results and feedback, on the terminal. */
#include "base/terminal.h"
#include "report/format.h"
#include "report/text.h"

#include <stdlib.h>

/* Nothing is shown until the files are in place, so the text waits here. */
typedef struct {
    const Report *report;
    char *text;
    size_t length;
} Summary;

static void *begin(const Report *report) {
    Summary *summary = g_new0(Summary, 1);
    summary->report = report;
    return summary;
}

static void write_paragraphs(FILE *stream, const char *text) {
    enum { INDENT = 4 };
    fprintf(stream, "%*s", INDENT, "");
    print_wrapped(stream, INDENT, text);
}

static void write_answer(FILE *stream, const Report *report, const Answer *answer) {
    enum { VERDICT_WIDTH = 10 };
    const Palette *palette = terminal_palette(stdout);
    g_autofree char *name = terminal_text(answer->question->name);
    g_autofree char *score = score_fraction(report, answer->score, answer->max_score);
    fputs(verdict_colour(report, palette, answer->verdict), stream);
    print_padded(stream, translate(report_verdict(report, answer->verdict)), VERDICT_WIDTH);
    fprintf(stream, "%s %*s %s%s%s\n", palette->reset, *score ? 7 : 0, score, palette->bold, name,
            palette->reset);
    if (answer_needs_words(report, answer)) {
        g_autofree char *text = answer_text(report, answer);
        write_paragraphs(stream, text);
    }
}

static void write_student(void *state, const Student *student) {
    Summary *summary = state;
    const Report *report = summary->report;
    const Palette *palette = terminal_palette(stdout);
    g_clear_pointer(&summary->text, free);
    FILE *stream = open_memstream(&summary->text, &summary->length);
    for (guint i = 0; i < student->answer_count; i++) {
        write_answer(stream, report, &student->answers[i]);
    }
    g_autofree char *label = student_label(student->who);
    g_autofree char *outcome = student_outcome(report, student);
    g_autofree char *total = g_strdup_printf("%s: %s", label, outcome);
    g_autofree char *inert = terminal_text(total);
    fprintf(stream, "\n%s%s%s\n", palette->bold, inert, palette->reset);
    for (guint i = 0; i < student->notes->len; i++) {
        write_paragraphs(stream, student->notes->pdata[i]);
    }
    fclose(stream);
}

static bool publish(void *state, GError **error G_GNUC_UNUSED) {
    const Summary *summary = state;
    fputs(summary->text ? summary->text : "", stdout);
    for (guint i = 0; i < summary->report->notes->len; i++) {
        write_paragraphs(stdout, summary->report->notes->pdata[i]);
    }
    return true;
}

static void summary_free(void *state) {
    Summary *summary = state;
    free(summary->text);
    g_free(summary);
}

const Format STUDENT_SUMMARY_FORMAT = {
    .begin = begin,
    .student = write_student,
    .publish = publish,
    .free = summary_free,
};
