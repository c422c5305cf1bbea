/* Canvas: an assignment's or a quiz's files, a quiz's student analysis, and the gradebook. */
#include "intake/platforms/platform.h"

#include "base/pattern.h"
#include "intake/timestamp.h"
#include "intake/words.h"

#define LATE "(LATE_|late_)?"
/* Canvas takes every "_1_" out of a name, but a team's may end in "_1". */
#define NAME "([^ .]+?(?:_\\d\\d?(?=_\\d{3,}_(?:\\d{3,}_|text\\.html$)))?)"
#define WORK "(?|\\d+_(.+)()|((text\\.html))|(link\\.html)())$"

static Label *read_label(Entry *entry, const char *name) {
    // Each captures the name, the late mark, the id, the file's own name and a text box's.
    static Pattern forms[] = {
        BYTE_PATTERN("^()" LATE "(anon_[A-Za-z0-9]+)_" WORK),
        BYTE_PATTERN("^((?:(?!_\\d+_\\d)[-\\w])*?)()(\\d+)_question_\\d+_\\d+_(.+)()$"),
        BYTE_PATTERN("^" NAME "_" LATE "(\\d+)_" WORK),
    };
    for (size_t i = 0; entry->kind != ENTRY_FOLDER && i < G_N_ELEMENTS(forms); i++) {
        g_auto(GStrv) parts = pattern_groups(&forms[i], name);
        if (parts) {
            Label *label = label_new(parts[3], parts[1], parts[4]);
            label->late = *parts[2];
            label->is_text_box = *parts[5];
            return label;
        }
    }
    return NULL;
}

/* The page begins with the assignment's title and the student's name. */
static void unwrap_text_box(GString *page) {
    const char *banner_end = strstr(page->str, "</h1>");
    if (banner_end) {
        g_string_erase(page, 0, banner_end + strlen("</h1>") - page->str);
    }
}

/* name, id, [SIS id], sections..., submitted, [attempt], then "4711: Question" and its points in
 * turn, and three totals. An anonymous survey begins with the sections. */
static bool knows_responses(Columns *columns) {
    enum { EARLIEST_TIME = 4, TOTALS = 3 };
    static Pattern question = BYTE_PATTERN("^\\d+: ");
    const Sheet *sheet = columns->sheet;
    int first = column_matching(sheet, &question, 0);
    int time = column_with_all(sheet, looks_like_timestamp, EARLIEST_TIME, first);
    if (time == NO_COLUMN || !column_is_all(sheet, 1, is_number)) {
        return false;
    }
    columns->of[ROLE_NAME] = 0;
    columns->of[ROLE_ID] = 1;
    columns->of[ROLE_TIME] = time;
    columns->of[ROLE_ATTEMPT] = time + 1 < first ? time + 1 : NO_COLUMN;
    columns->first_question = first;
    columns->totals = TOTALS;
    return true;
}

/* "Points Possible" has no id. It stands above the students, unless the sheet was sorted, and there
 * it is known by its numbers. */
static int find_points_row(const Sheet *sheet, int id, int section) {
    int found = NO_ROW;
    bool is_above = true;
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        is_above &= row_is_filler(sheet, row) || !*sheet_cell(sheet, row, id);
        for (int column = 0; column < sheet_width(sheet, row); column++) {
            const char *cell = sheet_cell(sheet, row, column);
            if (g_ascii_strcasecmp(cell, "Points Possible") == 0) {
                return row;
            }
            bool has_points = is_above && column > section && is_decimal(cell);
            found = has_points && found == NO_ROW ? row : found;
        }
    }
    return found;
}

/* The importer wants these headings in English, whatever the user's language. */
static bool knows_roster(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int id = column_headed(sheet, "ID");
    int section = column_headed(sheet, "Section");
    int name = MAX(column_headed(sheet, "Student"), column_headed(sheet, "LastName"));
    if (id == NO_COLUMN || section == NO_COLUMN || name == NO_COLUMN) {
        return false;
    }
    columns->of[ROLE_ID] = columns->first_id = id;
    columns->last_id = section - 1;
    columns->first_stored = section;
    columns->points_row = find_points_row(sheet, id, section);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        g_autofree char *key = words_key(sheet_cell(sheet, row, name));
        g_autofree char *first_name = columns_text(columns, row, ROLE_FIRST_NAME);
        if (g_str_equal(key, "studenttest") ||
            (g_str_equal(key, "student") && g_str_equal(first_name, "Test"))) {
            columns->made_up_row = row;
        }
    }
    return true;
}

static bool takes_marks(const char *heading) {
    static Pattern assignment = BYTE_PATTERN("\\(\\d+\\) *$");
    return pattern_matches(&assignment, heading);
}

static char *read_scale(const Columns *columns, int column) {
    const char *points = sheet_cell(columns->sheet, columns->points_row, column);
    return *points ? g_strdup(points) : NULL;
}

static bool drops_column(const char *heading) {
    static Pattern total =
        BYTE_PATTERN("(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)");
    return pattern_matches(&total, heading);
}

const Platform CANVAS = {
    .name = "Canvas",
    .ids = IDS_OWN,
    .read_label = read_label,
    .unwrap_text_box = unwrap_text_box,
    .numbers_uploads = true,
    .knows_responses = knows_responses,
    .knows_roster = knows_roster,
    .takes_marks = takes_marks,
    .read_scale = read_scale,
    .drops_column = drops_column,
};
