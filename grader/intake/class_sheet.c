#include "intake/class_sheet.h"

#include "base/problem.h"
#include "base/translate.h"
#include "intake/answer_columns.h"
#include "intake/attempts.h"
#include "intake/paper.h"
#include "intake/platforms/platform.h"
#include "intake/words.h"

struct ClassSheet {
    Sheet *sheet;
    int width;      // of the header, up to its last heading
    int *exercises; // for each column
    int paper;      // the column that names each row's paper, or NO_COLUMN
    Columns columns;
    GArray *rows; // of int: those that count
};

void class_sheet_free(ClassSheet *responses) {
    if (responses) {
        sheet_free(responses->sheet);
        g_free(responses->exercises);
        g_clear_pointer(&responses->rows, g_array_unref);
        g_free(responses);
    }
}

static bool choose_student_column(Class *class, RowKeys *keys, GError **error) {
    const Sheet *sheet = keys->columns.sheet;
    int *of = keys->columns.of;
    const char *option = class->options->student_column;
    if (option) {
        int column = column_of_option(sheet, "--student-column", option, error);
        if (column == NO_COLUMN) {
            return false;
        }
        Role role = heading_role(sheet_cell(sheet, sheet->header, column));
        keys->student = role < ROLE_NAME ? role : ROLE_STUDENT;
        keys->issuer = column == of[ROLE_ID] ? keys->issuer : NULL;
        of[keys->student] = column;
    } else {
        while (keys->student <= ROLE_LAST_NAME && of[keys->student] == NO_COLUMN) {
            keys->student++;
        }
    }
    if (keys->student > ROLE_LAST_NAME) {
        return problem(error,
                       "%s has no id, e-mail, user name, student or name column with anything "
                       "in it: name the student's column with --student-column",
                       sheet->path);
    }
    g_autofree char *label = column_label(sheet, of[keys->student]);
    class_note(class, NULL, "Students are told apart by %s%s.", label,
               keys->student == ROLE_FIRST_NAME && of[ROLE_LAST_NAME] != NO_COLUMN
                   ? " and the last name"
                   : "");
    keys->student = MIN(keys->student, ROLE_NAME);
    return true;
}

static bool read_times(Class *class, RowKeys *keys, GError **error) {
    const Sheet *sheet = keys->columns.sheet;
    const IntakeOptions *options = class->options;
    int *column = &keys->columns.of[ROLE_TIME];
    if (options->time_column) {
        *column = column_of_option(sheet, "--time-column", options->time_column, error);
        if (*column == NO_COLUMN) {
            return false;
        }
    }
    if (*column == NO_COLUMN && options->due) {
        return problem(error,
                       "--due needs a column of times, and %s has none that is known: name it "
                       "with --time-column",
                       sheet->path);
    }
    if (!times_read(&keys->times, sheet, *column, options, error)) {
        return false;
    }
    if (keys->times.is_ambiguous) {
        g_autofree char *label = column_label(sheet, *column);
        class_note(
            class, NULL,
            "The dates in %s could have the day or the month first. Where that "
            "matters, attempts that differ go to review. --date-order dmy or mdy settles it.",
            label);
    }
    if (options->due && keys->times.has_zones != keys->times.due.has_zone) {
        class_note(class, NULL,
                   "Only one of --due and the sheet states a time zone, so --due is read "
                   "on the sheet's own clock.");
    }
    return true;
}

static bool has_role(const Columns *columns, int column) {
    int width = sheet_width(columns->sheet, columns->sheet->header);
    if (column < columns->first_question || column >= width - columns->totals) {
        return true;
    }
    for (Role role = 0; role < ROLE_NONE; role++) {
        if (columns->of[role] == column) {
            return true;
        }
    }
    return heading_role(sheet_cell(columns->sheet, columns->sheet->header, column)) != ROLE_NONE;
}

/* Lists the columns that fit nowhere, and notes the exercises that have no column. */
static bool account_for_columns(Class *class, const ClassSheet *responses, const Columns *columns,
                                GError **error) {
    const Sheet *sheet = responses->sheet;
    int count = catalogue_count(class->catalogue);
    g_autofree bool *has_column = g_new0(bool, (gsize)count + 1);
    g_autoptr(GString) unused = g_string_new(NULL);
    bool any = false;
    for (int column = 0; column < responses->width; column++) {
        if (responses->exercises[column] != NO_EXERCISE) {
            any = has_column[responses->exercises[column]] = true;
        } else if (column != responses->paper && !has_role(columns, column) &&
                   !is_beside_answers(columns, responses->exercises, column) &&
                   !column_is_empty(sheet, column, sheet->header + 1)) {
            g_autofree char *label = column_label(sheet, column);
            g_autofree char *reason = g_strdup_printf("Its heading names no exercise. If it holds "
                                                      "answers, add --column %s=EXERCISE.",
                                                      column_letters(column).text);
            class_stray(class, NULL, label, reason);
            g_string_append_printf(unused, "\n  %s", label);
        }
    }
    if (!any) {
        return problem(error,
                       "no column of %s is headed by an exercise's name or title: say which "
                       "is which with --column COLUMN=EXERCISE%s",
                       sheet->path, unused->str);
    }
    g_autoptr(GString) lacking = g_string_new(NULL);
    for (int exercise = 0; exercise < count; exercise++) {
        if (!has_column[exercise] && catalogue_wants(class->catalogue, exercise)) {
            g_string_append_printf(lacking, "%s%s", lacking->len ? ", " : "",
                                   catalogue_name(class->catalogue, exercise));
        }
    }
    if (lacking->len) {
        class_note(class, NULL,
                   "No column holds answers to these, so they are missing for everyone "
                   "(--column maps a column, and --only leaves exercises out): %s.",
                   lacking->str);
    }
    return true;
}

static bool find_paper_column(Class *class, ClassSheet *responses, GError **error) {
    const Sheet *sheet = responses->sheet;
    const char *option = class->options->paper_column;
    if (option) {
        responses->paper = column_of_option(sheet, "--paper-column", option, error);
        return responses->paper != NO_COLUMN;
    }
    responses->paper = NO_COLUMN;
    for (int column = 0; catalogue_has_papers(class->catalogue) && column < responses->width;
         column++) {
        if (responses->exercises[column] != NO_EXERCISE ||
            !is_paper_field(sheet_cell(sheet, sheet->header, column))) {
            continue;
        }
        if (responses->paper != NO_COLUMN) {
            return problem(error,
                           "%s has two columns that may name the paper: choose with --paper-column",
                           sheet->path);
        }
        responses->paper = column;
    }
    return true;
}

static bool list_students(Class *class, ClassSheet *responses, RowKeys *keys, GError **error) {
    const Sheet *sheet = responses->sheet;
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        bool has_answers = responses->exercises[column] != NO_EXERCISE;
        if (has_answers || *sheet_cell(sheet, sheet->header, column)) {
            responses->width = column + 1;
        }
        for (Role role = 0; has_answers && role < ROLE_NONE; role++) {
            keys->columns.of[role] =
                keys->columns.of[role] == column ? NO_COLUMN : keys->columns.of[role];
        }
    }
    const Platform *platform = keys->columns.platform;
    keys->issuer = platform && platform->ids == IDS_OWN ? platform : NULL;
    if (!choose_student_column(class, keys, error) || !read_times(class, keys, error) ||
        !find_paper_column(class, responses, error) ||
        !account_for_columns(class, responses, &keys->columns, error)) {
        return false;
    }
    if (sheet->other_tabs > 0) {
        class_unclaimed(class, "the workbook's other tabs",
                        "Only the tab with most known headings is read. If another holds answers, "
                        "copy its rows into that one; if not, delete it.");
    }
    responses->rows = attempts_list(class, keys);
    return true;
}

static bool has_rows(const Sheet *sheet) {
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (!sheet_is_blank(sheet, row, 0)) {
            return true;
        }
    }
    return false;
}

ClassSheet *class_sheet_list(Class *class, Sheet *owned_sheet, GError **error) {
    g_autoptr(ClassSheet) responses = g_new0(ClassSheet, 1);
    Sheet *sheet = responses->sheet = owned_sheet;
    if (sheet->header == NO_ROW && class->options->student_column && sheet->rows > 0) {
        sheet->header = sheet->fullest; // the options may name every column by its letter
    }
    responses->columns = platform_response_columns(sheet);
    if (!has_rows(sheet)) {
        problem(error, "%s has no rows of answers: export it again once students have answered",
                sheet->path);
        return NULL;
    }
    if (sheet->header == NO_ROW) {
        problem(error,
                "%s has no header: a response sheet needs a row that names the student's column "
                "and the exercises. For one student's answers, use --submission",
                sheet->path);
        return NULL;
    }
    responses->exercises = answer_columns_find(class, &responses->columns, error);
    RowKeys keys = {.columns = responses->columns, .exercises = responses->exercises};
    bool listed = responses->exercises && list_students(class, responses, &keys, error);
    times_clear(&keys.times);
    return listed ? g_steal_pointer(&responses) : NULL;
}

/* `answered` has a flag for each column. It is NULL where no row replaces another. */
static void offer_row(const ClassSheet *responses, Work *work, int row, bool *answered) {
    const Sheet *sheet = responses->sheet;
    const char *shifted = NULL;
    if (!sheet_is_blank(sheet, row, sheet_width(sheet, sheet->header))) {
        shifted = _("The row has more cells than the header, so its answers may be in the wrong "
                    "columns. Put quotes around each cell that has the separator in it.");
    } else if (!sheet_is_blank(sheet, row, responses->width)) {
        g_autofree char *source = g_strdup_printf("row %d", row + 1);
        work_stray(work, source, "It has text beyond the last heading.");
    }
    g_autofree char *paper = paper_in_field(sheet_value(sheet, row, responses->paper));
    for (int column = 0; column < responses->width; column++) {
        if (responses->exercises[column] == NO_EXERCISE || (answered && answered[column])) {
            continue;
        }
        g_autofree char *text =
            columns_unflatten(&responses->columns, answer_in_cell(sheet, row, column));
        g_autofree char *source =
            g_strdup_printf(_("row %1$d, column %2$s"), row + 1, column_letters(column).text);
        Response response = {.text = text,
                             .length = strlen(text),
                             .problem = shifted,
                             .source = source,
                             .paper = paper};
        guint offers = work->offers;
        work_offer(work, responses->exercises[column],
                   (Offer){.response = response, .claim = CLAIM_SURE});
        if (answered) {
            answered[column] = work->offers > offers;
        }
    }
}

void class_sheet_offer(const ClassSheet *responses, Work *work) {
    const Member *member = work->member;
    g_autofree bool *answered = member->is_in_order ? g_new0(bool, (gsize)responses->width) : NULL;
    for (guint i = member->count; i-- > 0;) {
        offer_row(responses, work, g_array_index(responses->rows, int, member->first + i),
                  answered);
    }
}
