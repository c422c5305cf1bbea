/* review.csv: the answers that need a person, with one row for all who gave the same. With scores
 * typed in, it is a sheet of overrides. */
#include "report/review.h"

#include "base/problem.h"
#include "key/lines.h"
#include "report/csv_writer.h"
#include "report/format.h"
#include "report/text.h"

#include <string.h>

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

char *review_suggested_text(const Review *review) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; review->suggested && i < review->suggested->len; i++) {
        lines_write_order(text, review->suggested->pdata[i]);
    }
    return g_strchomp(g_string_free(text, false));
}

static bool may_be_listed(const Review *review) {
    return !strchr(review->who->id, '|');
}

/* Writes a row for the group's students from `start` on, and returns where it stopped. */
static guint write_row(CsvWriter *csv, const GPtrArray *group, guint start) {
    enum { LONGEST_CELL = 30000 }; // a spreadsheet cuts one short at 32,767 characters
    const Review *first = group->pdata[start];
    g_autoptr(GString) students = g_string_new(first->who->id);
    guint end = start + 1;
    for (; end < group->len && students->len < LONGEST_CELL && may_be_listed(first) &&
           may_be_listed(group->pdata[end]);
         end++) {
        g_string_append_printf(students, BETWEEN_STUDENTS "%s",
                               ((const Review *)group->pdata[end])->who->id);
    }
    g_autofree char *count = g_strdup_printf("%u", end - start);
    g_autofree char *whole = review_suggested_text(first);
    g_autofree char *suggested = shortened(whole, REVIEW_TEXT_CHARACTERS);
    ScoreText score = first->suggested ? score_text(first->suggested_score) : (ScoreText){""};
    csv_add(csv, students->str, first->question->name, "", "",
            end - start > 1 ? "" : first->who->name, first->source, first->reason, first->text,
            count, score.text, suggested);
    csv_end_row(csv);
    return end;
}

static void end(void *state) {
    const Report *report = state;
    const GArray *reviews = report->statistics->review;
    g_autofree char *earlier = g_build_filename(report->folder, REVIEW_FORMAT.file, NULL);
    if (reviews->len == 0 && !g_file_test(earlier, G_FILE_TEST_EXISTS)) {
        return;
    }
    CsvWriter csv = csv_open(report->output, REVIEW_FORMAT.file);
    csv_add(&csv, "student", "exercise", "score", "reason", "name", "source", "problem", "answer",
            "count", "suggested_score", "suggested_reading");
    csv_end_row(&csv);
    g_autoptr(GPtrArray) groups = statistics_review_groups(report->statistics);
    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *group = groups->pdata[i];
        for (guint start = 0; start < group->len;) {
            start = write_row(&csv, group, start);
        }
    }
}

const Format REVIEW_FORMAT = {.file = "review.csv", .begin = format_keep_report, .end = end};
