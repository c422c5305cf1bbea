/* D2L Brightspace: an assignment's files, and the export of grades. */
#include "intake/platforms/platform.h"

#include "base/pattern.h"
#include "intake/timestamp.h"
#include "intake/words.h"

/* "Mar 1, 2026 905 PM" has lost its colon. */
static gint64 read_attempt(const char *text) {
    static Pattern timed = BYTE_PATTERN("^(.* \\d\\d?)(\\d\\d(?: \\D+)?)$");
    g_auto(GStrv) parts = pattern_groups(&timed, text);
    g_autofree char *mended = parts ? g_strjoin(":", parts[1], parts[2], NULL) : g_strdup(text);
    Timestamp time = timestamp_parse(mended);
    return time.valid && !time.foreign && !timestamp_is_ambiguous(&time) ? time.clock[DAY_FIRST]
                                                                         : 0;
}

/* "1234-5678 - Jane Doe - Mar 1, 2026 905 PM", a folder or the start of a file's name. The numbers
 * are the user's and the assignment's, and a site may add a student number. */
static Label *read_label(Entry *entry G_GNUC_UNUSED, const char *name) {
    static Pattern form = BYTE_PATTERN("^(\\d+)-\\d+ - (?:\\S*\\d\\S* - )?(.+?) ?- "
                                       "((?:(?! - ).)*\\d{4}\\D(?:(?! - ).)*)(?: - (.+))?$");
    g_auto(GStrv) parts = pattern_groups(&form, name);
    if (!parts) {
        return NULL;
    }
    Label *label = label_new(parts[1], parts[2], parts[4]);
    label->attempt = read_attempt(parts[3]);
    return label;
}

static bool is_marked(const char *cell) {
    return *cell == '#';
}

/* "Quiz 1 Points Grade <Numeric MaxPoints:10 Weight:5>". */
static Pattern assignment = BYTE_PATTERN("<[^<>:]*: *(\\d[\\d.,]*)[^<>]*>$");

/* One or two ids after a "#", [last name, first name, address], the items, and a last "#". */
static bool knows_roster(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int end = sheet_width(sheet, sheet->header) - 1;
    while (end > 0 && !*sheet_cell(sheet, sheet->header, end)) {
        end--;
    }
    if (!g_str_equal(sheet_cell(sheet, sheet_first_row(sheet), end), "#")) {
        return false;
    }
    int item = column_matching(sheet, &assignment, 0);
    item = item == NO_COLUMN ? end : item;
    int id = MAX(column_with_all(sheet, is_marked, 0, item), 0);
    g_strlcpy(columns->id_prefix, "#", sizeof columns->id_prefix);
    columns->of[ROLE_ID] = columns->first_id = id;
    columns->last_id = id + (id + 1 < item && column_is_all(sheet, id + 1, is_marked));
    columns->of[ROLE_EMAIL] = column_with_all(sheet, is_email, columns->last_id + 1, item);
    int names_end = columns->of[ROLE_EMAIL] == NO_COLUMN ? item : columns->of[ROLE_EMAIL];
    if (columns->of[ROLE_FIRST_NAME] == NO_COLUMN && columns->last_id + 2 < names_end) {
        columns->of[ROLE_NAME] = NO_COLUMN;
        columns->of[ROLE_LAST_NAME] = columns->last_id + 1;
        columns->of[ROLE_FIRST_NAME] = columns->last_id + 2;
    }
    columns->first_stored = item;
    return true;
}

static bool takes_marks(const char *heading) {
    return pattern_matches(&assignment, heading);
}

static char *read_scale(const Columns *columns, int column) {
    const char *heading = sheet_cell(columns->sheet, columns->sheet->header, column);
    g_auto(GStrv) parts = pattern_groups(&assignment, heading);
    return g_strdup(parts ? parts[1] : "");
}

const Platform BRIGHTSPACE = {
    .name = "Brightspace",
    .ids = IDS_UNLISTED,
    .read_label = read_label,
    .index = "index.html",
    .knows_roster = knows_roster,
    .takes_marks = takes_marks,
    .read_scale = read_scale,
    .has_fixed_columns = true,
};
