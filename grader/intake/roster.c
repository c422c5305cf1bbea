#include "intake/roster.h"

#include "base/pattern.h"
#include "base/problem.h"
#include "intake/columns.h"
#include "intake/times.h"
#include "intake/words.h"

static const char NEW_COLUMN[] = "loopgrade";

static Pattern participant = BYTE_PATTERN("^\\D+?(\\d+)$"); // "Participant 5678", in any language

void roster_free(Roster *roster) {
    if (!roster) {
        return;
    }
    sheet_free(roster->sheet);
    g_array_unref(roster->members);
    g_array_unref(roster->id_columns);
    g_ptr_array_unref(roster->notes);
    g_free(roster->new_column);
    g_free(roster);
}

bool roster_says_submitted(const Roster *roster, int row) {
    static Pattern submitted = BYTE_PATTERN("(?i)^\\s*(?:submitted|zur bewertung abgegeben)\\b");
    return pattern_matches(&submitted, sheet_cell(roster->sheet, row, roster->status_column));
}

static bool is_roster_heading(const char *cell, const void *data G_GNUC_UNUSED) {
    // In a bare list, "student1" is an id.
    return heading_role(cell) < ROLE_BOOKKEEPING && !strpbrk(cell, "0123456789");
}

static bool is_participant(const char *cell) {
    return pattern_matches(&participant, cell) && strpbrk(cell, " /");
}

static RosterKind kind_of(const Columns *columns) {
    const Sheet *sheet = columns->sheet;
    if (columns->of[ROLE_STUDENT] != NO_COLUMN && column_headed(sheet, "ID") != NO_COLUMN &&
        column_headed(sheet, "Section") != NO_COLUMN) {
        return ROSTER_CANVAS;
    }
    bool has_participants =
        sheet->header != NO_ROW &&
        column_is_all(sheet, MAX(column_headed(sheet, "Identifier"), 0), is_participant);
    bool has_moodle_headings = column_headed(sheet, "Identifier") != NO_COLUMN ||
                               columns->of[ROLE_STATUS] != NO_COLUMN ||
                               columns->of[ROLE_MAXIMUM] != NO_COLUMN;
    return has_participants && has_moodle_headings ? ROSTER_MOODLE_WORKSHEET : ROSTER_PLAIN;
}

/* With no header, the first column is the id. A first row of words alone could be a header in
 * another language, unless it is all that the row has. */
static bool read_bare_list(Columns *columns, GError **error) {
    const Sheet *sheet = columns->sheet;
    int top = 0;
    while (top < sheet->rows && sheet_is_blank(sheet, top, 0)) {
        top++;
    }
    bool is_data =
        sheet_is_blank(sheet, top, 1) || strpbrk(sheet_cell(sheet, top, 0), "0123456789@");
    for (int column = sheet_width(sheet, top); column-- > 0;) {
        if (column_is_all(sheet, column, is_email)) {
            columns->of[ROLE_EMAIL] = column;
            is_data |= is_email(sheet_cell(sheet, top, column));
        }
    }
    columns->of[ROLE_STUDENT] = 0;
    return is_data || problem(error,
                              "%s has no column headed ID, Email, Username, Student or Name: "
                              "give one of its columns such a heading",
                              sheet->path);
}

static void find_id_columns(Roster *roster, Columns *columns) {
    const Sheet *sheet = roster->sheet;
    if (roster->kind == ROSTER_CANVAS) {
        columns->of[ROLE_ID] = column_headed(sheet, "ID");
    } else if (roster->kind == ROSTER_MOODLE_WORKSHEET) {
        columns->of[ROLE_ID] = MAX(column_headed(sheet, "Identifier"), 0);
    }
    if (columns->of[ROLE_ID] != NO_COLUMN) {
        g_array_append_val(roster->id_columns, columns->of[ROLE_ID]);
    }
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        Role role = heading_role(sheet_cell(sheet, sheet->header, column));
        if ((role == ROLE_ID || role == ROLE_USER_NAME) && column != columns->of[ROLE_ID] &&
            !column_is_empty(sheet, column, sheet->header + 1)) {
            g_array_append_val(roster->id_columns, column);
        }
    }
}

static const char *keep(Roster *roster, char *owned_text) {
    const char *kept = *owned_text ? g_string_chunk_insert(roster->sheet->text, owned_text) : NULL;
    g_free(owned_text);
    return kept;
}

static Identity read_member(Roster *roster, const Columns *columns, int row) {
    Identity who = {
        .name = keep(roster, columns_person_name(columns, row)),
        .email = keep(roster, columns_email(columns, row)),
        .late = columns_say_late(columns, row),
        .roster_row = row,
    };
    const char *student = keep(roster, columns_text(columns, row, ROLE_STUDENT));
    for (Role role = 0; !who.id && role < ROLE_STUDENT && roster->sheet->header != NO_ROW; role++) {
        who.id = keep(roster, columns_text(columns, row, role));
    }
    if (roster->kind == ROSTER_CANVAS) {
        // Rows without an id hold settings, and Canvas makes up a student of its own.
        bool is_real = who.id && g_strcmp0(student, "Student, Test") != 0;
        who.id = is_real ? who.id : NULL;
        who.name = who.name ? who.name : student;
        who.id_kind = ID_CANVAS;
        return who;
    }
    if (roster->kind == ROSTER_MOODLE_WORKSHEET && who.id) {
        g_auto(GStrv) parts = pattern_groups(&participant, who.id);
        who.id = parts ? keep(roster, g_strdup(parts[1])) : who.id;
        who.id_kind = ID_MOODLE;
    }
    who.name = who.name || !who.id ? who.name : student;
    who.id = who.id ? who.id : student ? student : who.name;
    return who;
}

static void read_members(Roster *roster, const Columns *columns, const Times *times) {
    const Sheet *sheet = roster->sheet;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        g_autofree char *label =
            words_key(sheet_cell(sheet, row, MAX(columns->of[ROLE_STUDENT], 0)));
        if (roster->kind == ROSTER_CANVAS && g_str_equal(label, "pointspossible")) {
            roster->points_row = row;
            continue;
        }
        Identity who =
            row_is_filler(sheet, row) ? (Identity){0} : read_member(roster, columns, row);
        if (!who.id) {
            continue;
        }
        // A student in two sections is listed twice. Two rows with only a name may be two people.
        char *all = g_strjoin("\n", who.id, who.name ? who.name : "", who.email, NULL);
        if (!g_hash_table_add(seen, all) && who.id != who.name) {
            g_ptr_array_add(roster->notes,
                            g_strdup_printf("Row %d of the roster repeats %s, and is "
                                            "left as it is.",
                                            row + 1, who.id));
            continue;
        }
        Finding late = times_is_late(times, row);
        g_autofree char *time = columns_text(columns, row, ROLE_TIME);
        if (late == UNCLEAR && *time) {
            g_ptr_array_add(roster->notes,
                            g_strdup("Some of the roster's times do not tell whether the work was "
                                     "late by --due, and it is not marked so."));
        }
        who.late |= late == YES;
        g_array_append_val(roster->members, who);
    }
}

static bool takes_marks(const Roster *roster, const char *heading) {
    static Pattern assignment = BYTE_PATTERN("\\(\\d+\\) *$");
    if (roster->kind == ROSTER_CANVAS) {
        return pattern_matches(&assignment, heading);
    }
    // "Note" is the mark only in French.
    return heading_role(heading) == ROLE_MARK &&
           (roster->kind != ROSTER_PLAIN || g_ascii_strcasecmp(heading, "note") != 0);
}

/* Marks that are there already may be for other work, so only a worksheet's are replaced unasked.
 */
static int obvious_mark_column(const Roster *roster) {
    const Sheet *sheet = roster->sheet;
    int found = NO_COLUMN;
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        const char *heading = sheet_cell(sheet, sheet->header, column);
        if (g_str_has_prefix(heading, NEW_COLUMN)) {
            return column;
        }
        if (takes_marks(roster, heading)) {
            found = found == NO_COLUMN ? column : G_MAXINT;
        }
    }
    int first_row = g_array_index(roster->members, Identity, 0).roster_row;
    bool is_free =
        roster->kind == ROSTER_MOODLE_WORKSHEET || column_is_empty(sheet, found, first_row);
    return found != G_MAXINT && is_free ? found : NO_COLUMN;
}

static bool choose_mark_column(Roster *roster, const char *option, GError **error) {
    const Sheet *sheet = roster->sheet;
    int column = option ? column_named(sheet, option) : obvious_mark_column(roster);
    if (column == NO_COLUMN && roster->kind == ROSTER_MOODLE_WORKSHEET) {
        column_of_option(sheet, "--roster-column", option ? option : "Grade", error);
        return false;
    }
    if (column != NO_COLUMN) {
        g_autofree char *label = column_label(sheet, column);
        if (heading_role(sheet_cell(sheet, sheet->header, column)) <= ROLE_LAST_NAME ||
            (sheet->header == NO_ROW && column == 0)) {
            return problem(error,
                           "--roster-column: %s of %s says who the students are: choose "
                           "another, or a new heading",
                           label, sheet->path);
        }
        roster->mark_column = column;
        return true;
    }
    for (int row = MAX(sheet->header, 0); row < sheet->rows; row++) {
        roster->mark_column = MAX(roster->mark_column, sheet_width(sheet, row));
    }
    roster->new_column = printable_name(option ? option : NEW_COLUMN);
    if (roster->kind == ROSTER_CANVAS) {
        g_ptr_array_add(
            roster->notes,
            g_strdup_printf("Canvas will offer the column \"%s\" as a new assignment. To fill in "
                            "one that is there, name it with --roster-column.",
                            roster->new_column));
    }
    return true;
}

static double read_out_of(const Roster *roster, const Columns *columns) {
    int first_row = g_array_index(roster->members, Identity, 0).roster_row;
    g_autofree char *text =
        roster->kind == ROSTER_CANVAS
            ? tidy_text(sheet_cell(roster->sheet, roster->points_row, roster->mark_column))
            : columns_text(columns, first_row, ROLE_MAXIMUM);
    double out_of = 0;
    return read_decimal(text, &out_of) ? out_of : 0;
}

static bool read_roster(Roster *roster, const IntakeOptions *options, GError **error) {
    const Sheet *sheet = roster->sheet;
    Columns columns = columns_find(sheet, NULL);
    if (sheet->header == NO_ROW && !read_bare_list(&columns, error)) {
        return false;
    }
    roster->kind = kind_of(&columns);
    find_id_columns(roster, &columns);
    // Only a worksheet's times and status are about this piece of work.
    if (roster->kind != ROSTER_MOODLE_WORKSHEET) {
        columns.of[ROLE_TIME] = columns.of[ROLE_STATUS] = columns.of[ROLE_LATE] = NO_COLUMN;
    }
    roster->status_column = columns.of[ROLE_STATUS];
    roster->has_times = columns.of[ROLE_TIME] != NO_COLUMN;
    g_auto(Times) times = {0};
    if (!times_read(&times, sheet, columns.of[ROLE_TIME], options, error)) {
        return false;
    }
    read_members(roster, &columns, &times);
    if (roster->members->len == 0) {
        return problem(error,
                       "%s lists no students: a roster needs rows under a column headed ID, "
                       "Email, Username, Student or Name",
                       sheet->path);
    }
    if (!choose_mark_column(roster, options->roster_column, error)) {
        return false;
    }
    roster->out_of = read_out_of(roster, &columns);
    return true;
}

Roster *roster_read(const char *path, const IntakeOptions *options, GError **error) {
    options = intake_options_or_defaults(options);
    Sheet *sheet = sheet_read(path, options->encoding, is_roster_heading, NULL, error);
    if (!sheet) {
        return NULL;
    }
    g_autoptr(Roster) roster = g_new(Roster, 1);
    *roster = (Roster){
        .sheet = sheet,
        .members = g_array_new(FALSE, FALSE, sizeof(Identity)),
        .points_row = NO_ROW,
        .id_columns = g_array_new(FALSE, FALSE, sizeof(int)),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    return read_roster(roster, options, error) ? g_steal_pointer(&roster) : NULL;
}
