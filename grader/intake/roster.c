#include "intake/roster.h"

#include "base/problem.h"
#include "intake/platforms/platform.h"
#include "intake/times.h"
#include "intake/words.h"

void roster_free(Roster *roster) {
    if (!roster) {
        return;
    }
    sheet_free(roster->sheet);
    g_array_unref(roster->members);
    g_array_unref(roster->id_columns);
    g_ptr_array_unref(roster->notes);
    g_free(roster->new_column);
    g_free(roster->warning);
    g_free(roster);
}

bool roster_has_times(const Roster *roster) {
    return roster->columns.of[ROLE_TIME] != NO_COLUMN;
}

bool roster_may_guard(const Roster *roster, int row, int column) {
    const Columns *columns = &roster->columns;
    if (columns->first_stored > 0) {
        return column < columns->first_stored;
    }
    for (Role role = 0; role <= ROLE_LAST_NAME; role++) {
        if (columns->of[role] == column) {
            return true;
        }
    }
    // Of the other cells nothing is known, so only one that could call something is guarded.
    const char *cell = sheet_cell(roster->sheet, row, column);
    return *cell == '=' || strpbrk(cell, "(|");
}

static bool is_roster_heading(const char *cell, const void *data G_GNUC_UNUSED) {
    // In a bare list, "student1" is an id.
    return heading_role(cell) < ROLE_BOOKKEEPING && !strpbrk(cell, "0123456789");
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

static void find_id_columns(Roster *roster) {
    const Sheet *sheet = roster->sheet;
    const Columns *columns = &roster->columns;
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        Role role = heading_role(sheet_cell(sheet, sheet->header, column));
        bool holds_ids = role == ROLE_ID || role == ROLE_USER_NAME ||
                         column == columns->of[ROLE_ID] || column == columns->of[ROLE_USER_NAME] ||
                         (column >= columns->first_id && column <= columns->last_id &&
                          column != columns->of[ROLE_EMAIL]);
        // A participant's number means nothing outside its assignment.
        bool is_private = column == columns->of[ROLE_ID] && columns->is_for_one_assignment;
        if (holds_ids && !is_private && !column_is_empty(sheet, column, sheet->header + 1)) {
            g_array_append_val(roster->id_columns, column);
        }
    }
}

static const char *keep(Roster *roster, char *owned_text) {
    const char *kept = *owned_text ? g_string_chunk_insert(roster->sheet->text, owned_text) : NULL;
    g_free(owned_text);
    return kept;
}

/* The id is NULL if the row is no student's. */
static Identity read_member(Roster *roster, int row) {
    const Columns *columns = &roster->columns;
    const Platform *platform = columns->platform;
    Identity who = {
        .name = keep(roster, columns_person_name(columns, row)),
        .email = keep(roster, columns_email(columns, row)),
        .late = platform && platform->says_late && platform->says_late(columns, row),
        .roster_row = row,
    };
    const char *student = keep(roster, columns_text(columns, row, ROLE_STUDENT));
    for (Role role = 0; !who.id && role < ROLE_STUDENT && roster->sheet->header != NO_ROW; role++) {
        who.id = keep(roster, columns_id(columns, row, columns->of[role]));
    }
    who.name = who.name || !who.id ? who.name : student;
    // In a platform's sheet, a row without an id holds settings.
    who.id = who.id || platform ? who.id : student ? student : who.name;
    return who;
}

static void read_members(Roster *roster, const Times *times) {
    const Sheet *sheet = roster->sheet;
    const Columns *columns = &roster->columns;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        bool is_filler =
            row == columns->points_row || row == columns->made_up_row || row_is_filler(sheet, row);
        Identity who = is_filler ? (Identity){0} : read_member(roster, row);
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

static bool read_roster(Roster *roster, const IntakeOptions *options, GError **error) {
    const Sheet *sheet = roster->sheet;
    Columns *columns = &roster->columns;
    if (sheet->header == NO_ROW && !read_bare_list(columns, error)) {
        return false;
    }
    find_id_columns(roster);
    if (!columns->is_for_one_assignment) {
        columns->of[ROLE_TIME] = NO_COLUMN;
    }
    g_auto(Times) times = {0};
    if (!times_read(&times, sheet, columns->of[ROLE_TIME], options, error)) {
        return false;
    }
    read_members(roster, &times);
    return roster->members->len > 0 ||
           problem(error,
                   "%s lists no students: a roster needs rows under a column headed ID, Email, "
                   "Username, Student or Name",
                   sheet->path);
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
        .columns = platform_roster_columns(sheet),
        .members = g_array_new(FALSE, FALSE, sizeof(Identity)),
        .id_columns = g_array_new(FALSE, FALSE, sizeof(int)),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    return read_roster(roster, options, error) ? g_steal_pointer(&roster) : NULL;
}
