/* Which column of a roster takes the marks, and on what scale. */
#include "intake/roster.h"

#include "base/problem.h"
#include "intake/platforms/platform.h"
#include "intake/words.h"

static const char NEW_COLUMN[] = "loopgrade";

static bool has_fixed_columns(const Roster *roster) {
    return roster->columns.platform && roster->columns.platform->has_fixed_columns;
}

/* Blackboard writes "Needs Grading" where there is no mark yet. */
static bool has_marks(const Roster *roster, int column) {
    for (guint i = 0; i < roster->members->len; i++) {
        int row = g_array_index(roster->members, Identity, i).roster_row;
        const char *cell = sheet_cell(roster->sheet, row, column);
        if (has_fixed_columns(roster) ? strpbrk(cell, "0123456789") != NULL
                                      : *cell && !g_str_equal(cell, "-")) {
            return true;
        }
    }
    return false;
}

/* Marks that are there already may be for other work, so only a worksheet's are replaced unasked.
 */
static int obvious_column(const Roster *roster) {
    const Columns *columns = &roster->columns;
    const Sheet *sheet = roster->sheet;
    if (columns->is_for_one_assignment) {
        return columns->of[ROLE_MARK];
    }
    bool (*takes_marks)(const char *) = columns->platform ? columns->platform->takes_marks : NULL;
    int found = NO_COLUMN;
    int count = 0;
    for (int column = 0; column < sheet_width(sheet, sheet->header); column++) {
        const char *heading = sheet_cell(sheet, sheet->header, column);
        if (g_str_has_prefix(heading, NEW_COLUMN)) {
            return column;
        }
        if (takes_marks ? takes_marks(heading) : heading_role(heading) == ROLE_MARK) {
            found = column;
            count++;
        }
    }
    return count == 1 && !has_marks(roster, found) ? found : NO_COLUMN;
}

static void add_column(Roster *roster, const char *heading) {
    const Sheet *sheet = roster->sheet;
    const Platform *platform = roster->columns.platform;
    for (int row = MAX(sheet->header, 0); row < sheet->rows; row++) {
        roster->mark_column = MAX(roster->mark_column, sheet_width(sheet, row));
    }
    roster->new_column = printable_name(heading);
    if (platform && platform->takes_marks) {
        g_ptr_array_add(
            roster->notes,
            g_strdup_printf("%s will offer the column \"%s\" as a new assignment. To fill in "
                            "one that is there, name it with --roster-column.",
                            platform->name, roster->new_column));
    }
}

static bool names_students(const Roster *roster, int column) {
    for (Role role = 0; role <= ROLE_LAST_NAME; role++) {
        if (roster->columns.of[role] == column) {
            return true;
        }
    }
    return heading_role(sheet_cell(roster->sheet, roster->sheet->header, column)) <= ROLE_LAST_NAME;
}

static bool choose_column(Roster *roster, const char *option, GError **error) {
    const Sheet *sheet = roster->sheet;
    int column = option ? column_named(sheet, option) : obvious_column(roster);
    if (column == NO_COLUMN && has_fixed_columns(roster)) {
        if (option) {
            return column_of_option(sheet, "--roster-column", option, error) != NO_COLUMN;
        }
        return problem(error,
                       "%s has no single empty column for the marks, and %s fills only the columns "
                       "that it exported: name one with --roster-column",
                       sheet->path, roster->columns.platform->name);
    }
    if (column == NO_COLUMN) {
        add_column(roster, option ? option : NEW_COLUMN);
        return true;
    }
    roster->mark_column = column;
    g_autofree char *label = column_label(sheet, column);
    return !names_students(roster, column) ||
           problem(error,
                   "--roster-column: %s of %s says who the students are: choose another, or a new "
                   "heading",
                   label, sheet->path);
}

/* NULL if the sheet does not say. */
static char *scale_text(const Roster *roster) {
    const Columns *columns = &roster->columns;
    if (columns->platform && columns->platform->read_scale) {
        return columns->platform->read_scale(columns, roster->mark_column);
    }
    g_autofree char *first = NULL;
    for (guint i = 0; i < roster->members->len; i++) {
        int row = g_array_index(roster->members, Identity, i).roster_row;
        g_autofree char *text = columns_text(columns, row, ROLE_MAXIMUM);
        if (*text && first && !g_str_equal(text, first)) {
            return g_strdup_printf("%s and %s", first, text);
        }
        first = *text && !first ? g_steal_pointer(&text) : first;
    }
    return g_steal_pointer(&first);
}

static bool read_scale(Roster *roster, GError **error) {
    g_autofree char *text = scale_text(roster);
    if (!text || (read_decimal(text, &roster->out_of) && roster->out_of > 0)) {
        return true;
    }
    g_autofree char *label = column_label(roster->sheet, roster->mark_column);
    return problem(error,
                   "%s: the scale of %s is \"%s\", which is not a number of points above 0, so no "
                   "mark can be put on it: make the assignment one with points and export the "
                   "sheet again, or leave out --roster",
                   roster->sheet->path, label, text);
}

static bool read_absent_mark(Roster *roster, const char *option, GError **error) {
    g_autofree char *text = option ? printable_name(option) : NULL;
    roster->absent_mark = -1;
    return !text ||
           (read_decimal(text, &roster->absent_mark) &&
            (roster->out_of == 0 || roster->absent_mark <= roster->out_of)) ||
           problem(error, "--absent-mark takes a mark on the roster's scale, such as 0, not \"%s\"",
                   text);
}

bool roster_find_marks(Roster *roster, const IntakeOptions *options, GError **error) {
    options = intake_options_or_defaults(options);
    if (!choose_column(roster, options->roster_column, error) || !read_scale(roster, error)) {
        return false;
    }
    const Platform *platform = roster->columns.platform;
    const char *heading =
        roster->new_column ? roster->new_column
                           : sheet_cell(roster->sheet, roster->sheet->header, roster->mark_column);
    if (platform && platform->drops_column && platform->drops_column(heading)) {
        roster->warning = g_strdup_printf(
            "%s will drop the column \"%s\" on import, since it takes that title for one of its "
            "own totals. Give the assignment another title.",
            platform->name, heading);
    }
    return read_absent_mark(roster, options->absent_mark, error);
}
