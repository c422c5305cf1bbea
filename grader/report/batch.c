#include "report/batch.h"

#include "base/terminal.h"
#include "grading/marker.h"
#include "report/reports_folder.h"

/* A format at work. */
typedef struct {
    const Format *format;
    void *state;
} Writer;

static void writer_free(void *data) {
    Writer *writer = data;
    if (writer->format->free) {
        writer->format->free(writer->state);
    }
    g_free(writer);
}

static void add_writer(GPtrArray *writers, const Format *format, const Report *report) {
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){format, format->begin(report)};
    g_ptr_array_add(writers, writer);
}

/* In the order in which they are to speak on the terminal. */
static GPtrArray *begin_writers(const GPtrArray *formats, const Report *report) {
    GPtrArray *writers = g_ptr_array_new_with_free_func(writer_free);
    add_writer(writers, report->one_student ? &STUDENT_SUMMARY_FORMAT : &CLASS_SUMMARY_FORMAT,
               report);
    for (guint i = 0; i < formats->len; i++) {
        add_writer(writers, formats->pdata[i], report);
    }
    if (!report->one_student) {
        add_writer(writers, &REVIEW_FORMAT, report);
    }
    if (report->earlier) {
        add_writer(writers, &CHANGES_FORMAT, report);
    }
    add_writer(writers, &WARNINGS_FORMAT, report);
    if (report->roster && report_has_scores(report)) {
        add_writer(writers, &ROSTER_FORMAT, report);
    }
    return writers;
}

static void write_student(const GPtrArray *writers, const Student *student) {
    for (guint i = 0; i < writers->len; i++) {
        const Writer *writer = writers->pdata[i];
        if (writer->format->student) {
            writer->format->student(writer->state, student);
        }
    }
}

static void end_writers(const GPtrArray *writers, Output *output) {
    for (guint i = 0; i < writers->len && output_is_sound(output); i++) {
        const Writer *writer = writers->pdata[i];
        if (writer->format->end) {
            writer->format->end(writer->state);
        }
    }
}

static bool publish(const GPtrArray *writers, GError **error) {
    for (guint i = 0; i < writers->len; i++) {
        const Writer *writer = writers->pdata[i];
        if (writer->format->publish && !writer->format->publish(writer->state, error)) {
            return false;
        }
        fflush(stdout); // keeps the order where standard error goes to the same place
    }
    return true;
}

static void list_files(const char *folder, const GPtrArray *written) {
    putchar('\n');
    for (guint i = 0; i < written->len; i++) {
        g_autofree char *path = g_build_filename(folder, written->pdata[i], NULL);
        g_autofree char *inert = terminal_text(path);
        printf("%-5s %s%s\n", i == 0 ? "Wrote" : "", inert,
               g_file_test(path, G_FILE_TEST_IS_DIR) ? "/" : "");
    }
}

bool batch_run(const Batch *batch, bool *needs_attention, GError **error) {
    Report report = batch->report;
    g_autoptr(Output) output = reports_folder_open(report.folder, report.one_student, error);
    if (!output) {
        return false;
    }
    for (size_t i = 0; i < batch->spared_count; i++) {
        output_spare(output, batch->spared[i]);
    }
    output_preserve(output, report.earlier ? report.earlier->path : NULL);
    g_autoptr(Statistics) statistics = statistics_new(report.quiz);
    g_autoptr(Marker) marker = marker_new((Marking){report.quiz, batch->overrides, report.level,
                                                    report.min_percent, batch->acceptance});
    report.output = output;
    report.statistics = statistics;
    g_autoptr(GPtrArray) writers = begin_writers(batch->formats, &report);

    for (const Submission *each; output_is_sound(output) && (each = intake_next(batch->intake));) {
        const Student *student = marker_mark(marker, each);
        statistics_add(statistics, student);
        write_student(writers, student);
    }
    statistics_finish(statistics);
    g_autoptr(GArray) unmatched = marker_unmatched(marker);
    if (report.one_student) {
        g_array_set_size(unmatched, 0); // the appeals of the others are not theirs to see
    }
    report.unmatched = unmatched;
    report.strays = intake_strays(batch->intake);
    report.notes = intake_notes(batch->intake);
    report.unmarked = intake_unmarked(batch->intake);
    end_writers(writers, output);
    if (!output_commit(output, error)) {
        return false;
    }

    g_autoptr(GPtrArray) written = output_names(output);
    g_clear_pointer(&output, output_free); // before a closed pipe can end the program
    report.output = NULL;
    if (!publish(writers, error)) {
        return false;
    }
    list_files(report.folder, written);
    *needs_attention = statistics->under_minimum > 0 || statistics->withheld > 0;
    return true;
}
