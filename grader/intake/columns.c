#include "intake/columns.h"

#include "base/problem.h"
#include "intake/words.h"

/* For the headings that an instructor types. Each is matched against a words_key. A form that asks
 * again for what the platform collects numbers the heading: "Name2". */
#define HEADINGS(choices) BYTE_PATTERN("^(?:(?:whatis|enter)?your)?(?:" choices ")\\d?$")
static Pattern ROLES[ROLE_NONE] = {
    [ROLE_ID] = HEADINGS("(?:student|user|sis|sisuser|canvas)?id(?:number)?|identifier|sid|"
                         "student(?:number|no)|roll(?:number|no)|matrikelnummer|学号|学籍番号"),
    [ROLE_EMAIL] = HEADINGS("(?:student|school|university)?e?mail(?:address|adresse|id)?|"
                            "adresseemail|correo(?:electrónico)?"),
    [ROLE_USER_NAME] = HEADINGS("(?:github)?user(?:name)?|(?:sis)?login(?:id)?|netid"),
    [ROLE_STUDENT] = HEADINGS("student"),
    [ROLE_NAME] = HEADINGS("(?:student)?(?:full)?name|vollständigername|nomcomplet|"
                           "nombrecompleto|姓名|氏名"),
    [ROLE_FIRST_NAME] = HEADINGS("(?:first|given)name|forename|vorname|prénom|nombre"),
    [ROLE_LAST_NAME] = HEADINGS("(?:last|family|sur)name|nachname|nom(?:defamille)?|apellidos?"),
    [ROLE_TIME] = HEADINGS("time(?:stamp)?|date(?:time|submitted)?|submitted(?:at|on)?|"
                           "submission(?:time|date)|completed|completiontime"),
    [ROLE_FINISH] = HEADINGS("finished(?:at|on)"),
    [ROLE_ATTEMPT] = HEADINGS("attempt(?:number)?"),
    [ROLE_STATUS] = HEADINGS("state|status"),
    [ROLE_LATE] = HEADINGS("(?:is)?late"),
    [ROLE_GROUP] = HEADINGS("(?:group|team)(?:name)?"),
    [ROLE_MARK] = HEADINGS("grade|mark|score|points|bewertung|calificación"),
    [ROLE_MAXIMUM] = HEADINGS("max(?:imum)?(?:grade|mark|score|points)|bestwertung"),
    [ROLE_BOOKKEEPING] = HEADINGS("section|total(?:score|points)|quizfeedback|lastmodifiedtime"),
};

Role heading_role(const char *heading) {
    enum { LONGEST_ROLE = 100 };
    g_autofree char *key = strlen(heading) <= LONGEST_ROLE ? words_key(heading) : g_strdup("");
    Role role = 0;
    while (role < ROLE_NONE && !pattern_matches(&ROLES[role], key)) {
        role++;
    }
    return role;
}

/* Platforms and people have their ways to write nothing. */
static char *cell_text(const Sheet *sheet, int row, int column) {
    static Pattern nothing = BYTE_PATTERN("(?i)^(?:[-?.]+|n/a|anonymous)$");
    char *text = tidy_text(sheet_value(sheet, row, column));
    if (strlen(text) <= strlen("anonymous") && pattern_matches(&nothing, text)) {
        *text = '\0';
    }
    size_t digits = strspn(text, "0123456789");
    if (digits > 0 && g_str_equal(text + digits, ".0")) {
        text[digits] = '\0'; // an id that was taken for a number
    }
    return text;
}

bool column_is_empty(const Sheet *sheet, int column, int from_row) {
    for (int row = from_row; row < sheet->rows; row++) {
        g_autofree char *text = cell_text(sheet, row, column);
        if (*text && !row_is_filler(sheet, row)) {
            return false;
        }
    }
    return true;
}

bool column_is_all(const Sheet *sheet, int column, bool (*test)(const char *cell)) {
    bool any = false;
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        g_autofree char *text = cell_text(sheet, row, column);
        bool passes = *text && test(text);
        if (*text && !passes && !row_is_filler(sheet, row)) {
            return false;
        }
        any |= passes;
    }
    return any;
}

int column_with_all(const Sheet *sheet, bool (*test)(const char *cell), int from, int end) {
    for (int column = from; column < end; column++) {
        if (column_is_all(sheet, column, test)) {
            return column;
        }
    }
    return NO_COLUMN;
}

int column_matching(const Sheet *sheet, Pattern *heading, int from) {
    for (int column = from; column < sheet_width(sheet, sheet->header); column++) {
        if (pattern_matches(heading, sheet_cell(sheet, sheet->header, column))) {
            return column;
        }
    }
    return NO_COLUMN;
}

int sheet_first_row(const Sheet *sheet) {
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (!row_is_filler(sheet, row)) {
            return row;
        }
    }
    return NO_ROW;
}

bool column_is_constant(const Sheet *sheet, int column) {
    const char *first = sheet_cell(sheet, sheet_first_row(sheet), column);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (!g_str_equal(sheet_cell(sheet, row, column), first) && !row_is_filler(sheet, row)) {
            return false;
        }
    }
    return true;
}

Columns columns_find(const Sheet *sheet, int first) {
    Columns columns = {
        .sheet = sheet, .last_id = NO_COLUMN, .points_row = NO_ROW, .made_up_row = NO_ROW};
    for (Role role = 0; role < ROLE_NONE; role++) {
        columns.of[role] = NO_COLUMN;
    }
    int addresses = NO_COLUMN; // under a heading in another language
    for (int column = sheet_width(sheet, sheet->header); column-- > first;) {
        const char *heading = sheet_cell(sheet, sheet->header, column);
        if (!*heading) {
            continue;
        }
        Role role = heading_role(heading);
        if (role != ROLE_NONE && !column_is_empty(sheet, column, sheet->header + 1)) {
            columns.of[role] = column;
        } else if (role == ROLE_NONE && column_is_all(sheet, column, is_email)) {
            addresses = column;
        }
    }
    // Beside a column that names the student, other addresses may well be a tutor's.
    bool has_student = false;
    for (Role role = 0; role <= ROLE_NAME; role++) {
        has_student |= columns.of[role] != NO_COLUMN;
    }
    if (!has_student) {
        columns.of[ROLE_EMAIL] = addresses;
    }
    return columns;
}

char *columns_text(const Columns *columns, int row, Role role) {
    return cell_text(columns->sheet, row, columns->of[role]);
}

char *columns_id(const Columns *columns, int row, int column) {
    g_autofree char *text = cell_text(columns->sheet, row, column);
    return tidy_text(text +
                     (g_str_has_prefix(text, columns->id_prefix) ? strlen(columns->id_prefix) : 0));
}

char *columns_person_name(const Columns *columns, int row) {
    g_autofree char *first = columns_text(columns, row, ROLE_FIRST_NAME);
    g_autofree char *last = columns_text(columns, row, ROLE_LAST_NAME);
    g_autofree char *name = columns_text(columns, row, ROLE_NAME);
    if (*name && strstr(name, first) && strstr(name, last)) {
        return g_steal_pointer(&name);
    }
    // Beside one part of a name, "Name" is the other.
    return g_strstrip(g_strjoin(" ", *first ? first : name, *last ? last : name, NULL));
}

char *columns_email(const Columns *columns, int row) {
    static const Role MAY_HOLD_ONE[] = {ROLE_EMAIL, ROLE_USER_NAME, ROLE_STUDENT, ROLE_ID};
    for (size_t i = 0; i < G_N_ELEMENTS(MAY_HOLD_ONE); i++) {
        g_autofree char *text = columns_text(columns, row, MAY_HOLD_ONE[i]);
        if (is_email(text)) {
            return g_steal_pointer(&text);
        }
    }
    return g_strdup("");
}

char *columns_unflatten(const Columns *columns, const char *text) {
    if (!columns->line_break || strchr(text, '\n')) {
        return g_strdup(text);
    }
    g_auto(GStrv) lines = g_strsplit(text, columns->line_break, -1);
    return g_strjoinv("\n", lines);
}

bool row_is_filler(const Sheet *sheet, int row) {
    static Pattern summary =
        BYTE_PATTERN("(?i)^ *(?:overall |group |grand )?(?:average|totals?):? *$");
    static Pattern rule = BYTE_PATTERN("^ *(?:[-=]{3,}|```\\w*) *$");
    const char *first = sheet_cell(sheet, row, 0);
    bool repeats_header = sheet->header != NO_ROW;
    for (int column = 0; repeats_header && column < sheet_width(sheet, row); column++) {
        repeats_header =
            g_str_equal(sheet_cell(sheet, row, column), sheet_cell(sheet, sheet->header, column));
    }
    return repeats_header || sheet_is_blank(sheet, row, 0) || pattern_matches(&summary, first) ||
           pattern_matches(&rule, first);
}

Letters column_letters(int column) {
    Letters letters = {0};
    for (size_t i = 0; column >= 0; column = column / 26 - 1) {
        letters.text[i++] = (char)('A' + column % 26);
    }
    g_strreverse(letters.text);
    return letters;
}

char *column_label(const Sheet *sheet, int column) {
    enum { SHOWN_CHARACTERS = 60 };
    g_autofree char *heading = tidy_text(sheet_cell(sheet, sheet->header, column));
    bool is_long = g_utf8_strlen(heading, -1) > SHOWN_CHARACTERS;
    if (is_long) {
        *g_utf8_offset_to_pointer(heading, SHOWN_CHARACTERS) = '\0';
    }
    return g_strdup_printf("column %s (\"%s%s\")", column_letters(column).text,
                           g_strdelimit(heading, "\r\n", ' '), is_long ? "…" : "");
}

/* NO_COLUMN unless there is exactly one. */
static int column_with_key(const Sheet *sheet, const char *name, char *(*key_of)(const char *)) {
    g_autofree char *wanted = key_of(name);
    int found = NO_COLUMN;
    for (int column = 0; *wanted && column < sheet_width(sheet, sheet->header); column++) {
        g_autofree char *key = key_of(sheet_cell(sheet, sheet->header, column));
        if (g_str_equal(key, wanted)) {
            if (found != NO_COLUMN) {
                return NO_COLUMN;
            }
            found = column;
        }
    }
    return found;
}

/* Platforms add to an assignment's title: "Quiz (7)", "Quiz [Total Pts: 5] |7" and
 * "Quiz Points Grade <Numeric MaxPoints:5>". */
static char *title_key(const char *heading) {
    static Pattern numbered =
        BYTE_PATTERN("^(.+?) (?:\\(\\d+\\)|\\[[^][]*\\] *\\|\\d+|(?:Points Grade )?<[^<>]*>)$");
    g_auto(GStrv) parts = pattern_groups(&numbered, heading);
    return words_key(parts ? parts[1] : heading);
}

int column_headed(const Sheet *sheet, const char *heading) {
    int found = column_with_key(sheet, heading, tidy_text);
    return found != NO_COLUMN ? found : column_with_key(sheet, heading, words_key);
}

int column_named(const Sheet *sheet, const char *name) {
    g_autofree char *valid = printable_name(name);
    int found = column_headed(sheet, valid);
    if (found == NO_COLUMN && !g_str_has_suffix(valid, ")")) {
        found = column_with_key(sheet, valid, title_key);
    }
    int width = sheet_width(sheet, MAX(sheet->header, 0));
    for (int column = 0; found == NO_COLUMN && column < width; column++) {
        if (g_ascii_strcasecmp(column_letters(column).text, name) == 0) {
            found = column;
        }
    }
    return found;
}

int column_of_option(const Sheet *sheet, const char *option, const char *name, GError **error) {
    enum { SHOWN_COLUMNS = 30 };
    int found = column_named(sheet, name);
    if (found == NO_COLUMN) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (int i = 0; i < MIN(sheet_width(sheet, sheet->header), SHOWN_COLUMNS); i++) {
            g_autofree char *label = column_label(sheet, i);
            g_string_append_printf(list, "\n  %s", label);
        }
        problem(error,
                "%s: \"%s\" is not the heading of exactly one column of %s: give a heading "
                "or a column's letter%s",
                option, name, sheet->path, list->str);
    }
    return found;
}
