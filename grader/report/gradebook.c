/* gradebook.csv: a row for each student, and a column for each exercise. */
#include "grading/standing.h"
#include "report/csv_writer.h"
#include "report/format.h"
#include "report/text.h"

typedef struct {
    const Report *report;
    CsvWriter csv;
} Gradebook;

static void *begin(const Report *report) {
    Gradebook *book = g_new(Gradebook, 1);
    *book = (Gradebook){report, csv_open(report->output, CSV_FORMAT.file)};
    csv_add(&book->csv, "student", "name", "email", "late");
    if (report_has_scores(report)) {
        csv_add(&book->csv, "score", "max_score", "percent");
    }
    for (guint i = 0; i < quiz_count(report->quiz); i++) {
        csv_cell(&book->csv, quiz_question(report->quiz, i)->name);
    }
    csv_end_row(&book->csv);
    return book;
}

static void write_student(void *state, const Student *student) {
    Gradebook *book = state;
    CsvWriter *csv = &book->csv;
    const Identity *who = student->who;
    const Roster *roster = book->report->roster;
    Standing standing = student_standing(student);
    bool has_marks = standing != STANDING_NO_WORK || (roster && roster->absent_mark == 0);
    bool has_total = has_marks && standing != STANDING_IN_REVIEW;
    csv_add(csv, who->id, who->name, who->email, who->late ? "late" : "");
    if (report_has_scores(book->report)) {
        csv_cell(csv, has_total ? score_text(student->score).text : "");
        csv_cell(csv, score_text(student->max_score).text);
        csv_cell(csv, has_total && student->max_score > 0
                          ? score_text(round_score(100 * student->score / student->max_score)).text
                          : "");
    }
    for (guint i = 0; i < student->answer_count; i++) {
        const Answer *answer = &student->answers[i];
        if (!report_has_scores(book->report)) {
            csv_cell(csv, report_verdict(book->report, answer->verdict));
        } else {
            bool is_known = has_marks && answer->verdict != VERDICT_UNGRADED &&
                            answer->verdict != VERDICT_UNREADABLE;
            csv_cell(csv, is_known ? score_text(answer->score).text : "");
        }
    }
    csv_end_row(csv);
}

const Format CSV_FORMAT = {
    .name = "csv",
    .file = "gradebook.csv",
    .begin = begin,
    .student = write_student,
    .free = g_free,
};
