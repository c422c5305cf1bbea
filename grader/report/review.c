/* review.csv: the answers that need a person. With scores typed in, it is a sheet of overrides. */
#include "report/review.h"

#include "base/problem.h"
#include "report/csv_writer.h"
#include "report/format.h"

static bool is_score_heading(const char *cell, const void *data G_GNUC_UNUSED) {
    return g_ascii_strcasecmp(cell, "score") == 0;
}

static bool has_scores(const Sheet *sheet) {
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        if (is_score_heading(sheet_cell(sheet, sheet->header, column), NULL)) {
            for (int row = sheet->header + 1; row < sheet->rows; row++) {
                if (*sheet_cell(sheet, row, column)) {
                    return true;
                }
            }
        }
    }
    return false;
}

bool review_may_be_replaced(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, REVIEW_FORMAT.file, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return true;
    }
    g_autoptr(Sheet) sheet = sheet_read(path, NULL, is_score_heading, NULL, NULL);
    return (sheet && sheet->header != NO_ROW && !has_scores(sheet)) ||
           problem(error,
                   "%s has been edited, and would be replaced. Move it out of that folder; if it "
                   "holds scores, give it to --overrides.",
                   path);
}

static void end(void *state) {
    const Report *report = state;
    const GArray *reviews = report->statistics->review;
    g_autofree char *earlier = g_build_filename(report->folder, REVIEW_FORMAT.file, NULL);
    if (reviews->len == 0 && !g_file_test(earlier, G_FILE_TEST_EXISTS)) {
        return;
    }
    CsvWriter csv = csv_open(report->output, REVIEW_FORMAT.file);
    csv_add(&csv, "student", "exercise", "score", "reason", "name", "source", "problem", "answer");
    csv_end_row(&csv);
    for (guint i = 0; i < reviews->len; i++) {
        const Review *review = &g_array_index(reviews, Review, i);
        csv_add(&csv, review->who->id, review->question->name, "", "", review->who->name,
                review->source, review->reason, review->text);
        csv_end_row(&csv);
    }
}

const Format REVIEW_FORMAT = {.file = "review.csv", .begin = format_keep_report, .end = end};
