/* roster-graded.csv: the LMS's own sheet, with the marks filled in and all else as it was. */
#include "base/terminal.h"
#include "grading/standing.h"
#include "report/csv_writer.h"
#include "report/format.h"
#include "report/text.h"

typedef struct {
    const Report *report;
    ScoreText *marks; // one for each row of the sheet; empty where the cell is left alone
    int kept;         // marks that were in the sheet already, and stay
} RosterMarks;

static void *begin(const Report *report) {
    RosterMarks *marks = g_new0(RosterMarks, 1);
    marks->report = report;
    marks->marks = g_new0(ScoreText, (gsize)report->roster->sheet->rows);
    return marks;
}

/* "EX" is Canvas's mark for an excused student. A better mark of one who handed in nothing here may
 * be for work that came another way. */
static bool keeps_mark(const char *cell, bool is_absent, double new_mark) {
    g_autofree char *mark = g_strdelimit(g_strstrip(g_strdup(cell)), ",", '.');
    bool is_better = g_ascii_isalpha(*mark) || g_ascii_strtod(mark, NULL) > new_mark;
    return g_ascii_strcasecmp(mark, "EX") == 0 || (is_better && is_absent);
}

static void take_mark(void *state, const Student *student) {
    RosterMarks *marks = state;
    const Roster *roster = marks->report->roster;
    int row = student->who->roster_row;
    Standing standing = student_standing(student);
    bool is_absent = standing == STANDING_NO_WORK;
    if (row < 0 || student->max_score <= 0 || standing == STANDING_IN_REVIEW ||
        (is_absent && roster->absent_mark < 0)) {
        return;
    }
    double scale = roster->out_of > 0 ? roster->out_of / student->max_score : 1;
    double mark = round_score(is_absent ? roster->absent_mark : student->score * scale);
    if (keeps_mark(sheet_cell(roster->sheet, row, roster->mark_column), is_absent, mark)) {
        marks->kept++;
    } else {
        marks->marks[row] = score_text(mark);
    }
}

/* NULL if the row's cell stays as it is. */
static const char *new_cell(const RosterMarks *marks, int row) {
    const Roster *roster = marks->report->roster;
    if (row == roster->sheet->header) {
        return roster->new_column;
    }
    return marks->marks[row].text[0] ? marks->marks[row].text : NULL;
}

static void end(void *state) {
    RosterMarks *marks = state;
    const Report *report = marks->report;
    const Roster *roster = report->roster;
    const Sheet *sheet = roster->sheet;
    if (roster->columns.points_row != NO_ROW && roster->out_of <= 0) {
        marks->marks[roster->columns.points_row] = score_text(report->statistics->max_score);
    }
    CsvWriter csv = {
        .stream = output_open(report->output, ROSTER_FORMAT.file),
        .delimiter = sheet->delimiter,
        .newline = sheet->newline,
    };
    fputs(sheet->has_bom ? BYTE_ORDER_MARK : "", csv.stream);
    for (int row = 0; row < sheet->rows; row++) {
        const char *mark = new_cell(marks, row);
        bool in_table = row >= sheet->header && !sheet_is_blank(sheet, row, 0);
        int width = MAX(sheet_width(sheet, row), in_table ? roster->mark_column + 1 : 0);
        for (int column = 0; column < width; column++) {
            bool is_mark = mark && column == roster->mark_column;
            (is_mark || roster_may_guard(roster, row, column) ? csv_cell : csv_cell_as_is)(
                &csv, is_mark ? mark : sheet_cell_as_saved(sheet, row, column));
        }
        csv_end_row(&csv);
    }
}

static bool publish(void *state, GError **error G_GNUC_UNUSED) {
    const RosterMarks *marks = state;
    const Roster *roster = marks->report->roster;
    double max_score = marks->report->statistics->max_score;
    if (roster->out_of > 0 && max_score > 0 && round_score(roster->out_of) != max_score) {
        terminal_message("note",
                         "the roster's column is out of %s, so the scores out of %s were scaled.",
                         score_text(roster->out_of).text, score_text(max_score).text);
    }
    if (roster->warning) {
        terminal_message("warning", "%s", roster->warning);
    }
    if (marks->kept > 0) {
        terminal_message("note",
                         "the roster's own mark stays for %d student%s who had been excused, or "
                         "had a mark and handed in nothing.",
                         marks->kept, plural(marks->kept));
    }
    return true;
}

static void marks_free(void *state) {
    RosterMarks *marks = state;
    g_free(marks->marks);
    g_free(marks);
}

const Format ROSTER_FORMAT = {
    .file = "roster-graded.csv",
    .begin = begin,
    .student = take_mark,
    .end = end,
    .publish = publish,
    .free = marks_free,
};
