/* Moodle: an assignment's files and its grading worksheet, and a quiz's responses. */
#include "intake/platforms/platform.h"

#include "base/pattern.h"
#include "intake/timestamp.h"
#include "intake/words.h"

/* Its tables have this for a line break. */
static const char LINE_BREAK[] = "   ";

/* "Participant 5678", "参加者6", "Response 1". */
static Pattern numbered = BYTE_PATTERN("^(\\D+)\\d+$");

/* "Jane Doe_5678_assignsubmission_file", a folder or the start of a file's name. The default team
 * has no id. */
static Label *read_label(Entry *entry G_GNUC_UNUSED, const char *name) {
    static Pattern form = BYTE_PATTERN("^(.+?)(?:_(\\d+))?_assignsubmission_([a-z]*)_?(.*)$");
    g_auto(GStrv) parts = strstr(name, "_assignsubmission_") ? pattern_groups(&form, name) : NULL;
    if (!parts) {
        return NULL;
    }
    Label *label = label_new(*parts[2] ? parts[2] : parts[1], parts[1], parts[4]);
    label->is_text_box = g_str_equal(parts[3], "onlinetext");
    return label;
}

/* Last name, first name, [identity fields], state, started, completed, [duration, grade], and then
 * for each question [its text], the response and [the right answer], under one number. */
static bool knows_responses(Columns *columns) {
    static Pattern question = BYTE_PATTERN("^[^\\d/]+1$");
    const Sheet *sheet = columns->sheet;
    int first = column_matching(sheet, &question, 0);
    int started = column_with_all(sheet, looks_like_timestamp, 3, first);
    if (started == NO_COLUMN) {
        return false;
    }
    bool has_both = column_is_all(sheet, started + 1, looks_like_timestamp) ||
                    *sheet_cell(sheet, sheet->header + 1, started + 1) == '-';
    columns->of[ROLE_NAME] = NO_COLUMN;
    if (columns->of[ROLE_FIRST_NAME] != 0) {
        columns->of[ROLE_LAST_NAME] = 0;
        columns->of[ROLE_FIRST_NAME] = 1;
    }
    columns->of[ROLE_EMAIL] = column_with_all(sheet, is_email, 2, started);
    columns->of[ROLE_TIME] = columns->of[ROLE_FINISH] = started + has_both;
    columns->first_question = first;
    columns->shows_questions = true;
    columns->line_break = LINE_BREAK;
    return true;
}

static bool is_participant(const char *cell) {
    return pattern_matches(&numbered, cell);
}

static bool is_scale(const char *cell) {
    return strstr(cell, LINE_BREAK) || strchr(cell, '\n');
}

static bool is_status(const char *cell) {
    return strstr(cell, " - ") != NULL;
}

/* A column that has a time or a dash in every row; NO_COLUMN if there is none. */
static int next_time_column(const Sheet *sheet, int column) {
    for (; column < sheet_width(sheet, sheet->header); column++) {
        const char *top = sheet_cell(sheet, sheet_first_row(sheet), column);
        if (*top && (column_is_all(sheet, column, looks_like_timestamp) ||
                     column_is_empty(sheet, column, sheet->header + 1))) {
            return column;
        }
    }
    return NO_COLUMN;
}

/* The maximum or the scale is the same in every row, and has the grades to its left. */
static int find_maximum(const Sheet *sheet) {
    for (int column = 2; column < sheet_width(sheet, sheet->header); column++) {
        bool follows_grades = column_is_all(sheet, column - 1, is_decimal) ||
                              column_is_empty(sheet, column - 1, sheet->header + 1);
        bool is_maximum = follows_grades && column_is_all(sheet, column, is_decimal) &&
                          !column_is_all(sheet, column + 1, is_decimal);
        if ((is_maximum || column_is_all(sheet, column, is_scale)) &&
            column_is_constant(sheet, column)) {
            return column;
        }
    }
    return NO_COLUMN;
}

/* A status is known by its dashes, but one of a single part has none. It follows the person. */
static int find_status(const Columns *columns, int id, int grade) {
    int status = column_with_all(columns->sheet, is_status, id + 1, grade);
    status = status != NO_COLUMN ? status : columns->of[ROLE_STATUS];
    if (status != NO_COLUMN || column_headed(columns->sheet, "Identifier") == id) {
        return status;
    }
    int email = column_with_all(columns->sheet, is_email, id + 1, grade);
    status = email != NO_COLUMN ? email + 1 : MIN(id + 2, grade - 1);
    return status > id && status < grade ? status : NO_COLUMN;
}

/* Identifier, [name, identity fields], status, [dates, group, marker], grade, maximum or scale,
 * [workflow], can be changed, [submitted, online text], graded, [feedback]. */
static bool knows_roster(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int *of = columns->of;
    int id = column_with_all(sheet, is_participant, 0, 2);
    int maximum = id == NO_COLUMN ? NO_COLUMN : find_maximum(sheet);
    int time = maximum == NO_COLUMN ? NO_COLUMN : next_time_column(sheet, maximum + 1);
    g_auto(GStrv) parts = pattern_groups(&numbered, sheet_cell(sheet, sheet_first_row(sheet), id));
    if (!parts || (time == NO_COLUMN && column_headed(sheet, "Identifier") != id)) {
        return false;
    }
    int grade = maximum != NO_COLUMN ? maximum - 1 : column_headed(sheet, "Grade");
    int status = find_status(columns, id, grade);
    int people_end = status != NO_COLUMN ? status : grade;
    int graded = time == NO_COLUMN ? NO_COLUMN : next_time_column(sheet, time + 1);

    g_strlcpy(columns->id_prefix, parts[1], sizeof columns->id_prefix);
    of[ROLE_ID] = id;
    of[ROLE_NAME] = id + 1 < people_end ? id + 1 : NO_COLUMN;
    of[ROLE_EMAIL] = column_with_all(sheet, is_email, id + 1, people_end);
    columns->first_id = id + 2;
    columns->last_id = people_end - 1;
    of[ROLE_STATUS] = status;
    of[ROLE_GROUP] = people_end + 1;
    while (of[ROLE_GROUP] < grade && (column_is_all(sheet, of[ROLE_GROUP], looks_like_timestamp) ||
                                      column_is_empty(sheet, of[ROLE_GROUP], sheet->header + 1))) {
        of[ROLE_GROUP]++;
    }
    of[ROLE_GROUP] = of[ROLE_GROUP] < grade ? of[ROLE_GROUP] : NO_COLUMN;
    of[ROLE_MARK] = grade;
    of[ROLE_MAXIMUM] = maximum;
    of[ROLE_TIME] = time;
    columns->is_for_one_assignment = true;
    columns->first_stored = MAX(graded, time) + 1;
    return true;
}

/* "Submitted - 2 hours late - Graded - ". No other part has a number, but for an extension's date.
 */
static bool says_late(const Columns *columns, int row) {
    static Pattern delay = BYTE_PATTERN(" - (?:(?! - )\\D)*\\d(?:(?! - |\\d{3}).)*(?: -|$)");
    g_autofree char *status = columns_text(columns, row, ROLE_STATUS);
    g_autofree char *time = columns_text(columns, row, ROLE_TIME);
    return *time && pattern_matches(&delay, status);
}

const Platform MOODLE = {
    .name = "Moodle",
    .ids = IDS_PRIVATE,
    .read_label = read_label,
    .knows_responses = knows_responses,
    .knows_roster = knows_roster,
    .says_late = says_late,
    .has_fixed_columns = true,
};
