#include "intake/overrides.h"

#include "base/pattern.h"
#include "base/problem.h"
#include "intake/columns.h"
#include "intake/words.h"

typedef enum { FIELD_STUDENT, FIELD_EXERCISE, FIELD_SCORE, FIELD_REASON, FIELDS } Field;

static const char *const FIELD_NAMES[FIELDS] = {"student", "exercise", "score", "reason"};

struct Overrides {
    GArray *all;
    GHashTable *index; // from "EXERCISE STUDENT", as typed and as its id_key, to a place in `all`
    GHashTable *exact_ids;  // a set: those of students whom only their spelling tells apart
    GHashTable *barred_ids; // likewise: those that look like a list of students
    GStringChunk *text;
};

void overrides_free(Overrides *overrides) {
    if (overrides) {
        g_array_unref(overrides->all);
        g_hash_table_unref(overrides->index);
        g_hash_table_unref(overrides->exact_ids);
        g_hash_table_unref(overrides->barred_ids);
        g_string_chunk_free(overrides->text);
        g_free(overrides);
    }
}

const GArray *overrides_all(const Overrides *overrides) {
    return overrides->all;
}

static char *index_key(const char *student, int exercise, bool exact) {
    g_autofree char *loose = exact ? NULL : id_key(student);
    return g_strdup_printf("%d%c%s", exercise, exact ? '=' : '~', exact ? student : loose);
}

static const Override *look_up(const Overrides *overrides, const char *student, int exercise,
                               bool exact) {
    g_autofree char *key = index_key(student, exercise, exact);
    gpointer place = NULL;
    if (!g_hash_table_lookup_extended(overrides->index, key, NULL, &place)) {
        return NULL;
    }
    return &g_array_index(overrides->all, Override, GPOINTER_TO_UINT(place));
}

const Override *overrides_find(const Overrides *overrides, const Identity *who, int exercise) {
    const Override *found = look_up(overrides, who->id, exercise, who->case_matters);
    return found || !who->email ? found : look_up(overrides, who->email, exercise, false);
}

static Field field_of(const char *heading) {
    static Pattern exercise = BYTE_PATTERN("^(?:exercise|question)(?:name)?$");
    static Pattern reason = BYTE_PATTERN("^(?:reason|comments?|notes?|why)$");
    g_autofree char *key = words_key(heading);
    Role role = heading_role(heading);
    if (pattern_matches(&exercise, key) || pattern_matches(&reason, key)) {
        return pattern_matches(&reason, key) ? FIELD_REASON : FIELD_EXERCISE;
    }
    return role <= ROLE_STUDENT ? FIELD_STUDENT : role == ROLE_MARK ? FIELD_SCORE : FIELDS;
}

static bool is_overrides_heading(const char *cell, const void *data G_GNUC_UNUSED) {
    return field_of(cell) != FIELDS;
}

static bool find_columns(const Sheet *sheet, int columns[FIELDS], GError **error) {
    for (Field field = 0; field < FIELDS; field++) {
        columns[field] = column_headed(sheet, FIELD_NAMES[field]);
        for (int i = 0; columns[field] == NO_COLUMN && i < sheet_width(sheet, sheet->header); i++) {
            if (field_of(sheet_cell(sheet, sheet->header, i)) == field) {
                columns[field] = i;
            }
        }
        if (columns[field] == NO_COLUMN && field != FIELD_REASON) {
            return problem(error,
                           "%s has no column \"%s\": begin it with the row "
                           "student,exercise,score,reason",
                           sheet->path, FIELD_NAMES[field]);
        }
    }
    return true;
}

/* In a file typed by hand, a reason in the last column may have commas and no quotes. */
static char *read_reason(const Sheet *sheet, int row, int column) {
    g_autoptr(GString) reason = g_string_new(sheet_value(sheet, row, column));
    if (column != NO_COLUMN && sheet_is_blank(sheet, sheet->header, column + 1)) {
        for (column++; !sheet_is_blank(sheet, row, column); column++) {
            g_string_append_printf(reason, "%c %s", sheet->delimiter,
                                   sheet_cell(sheet, row, column));
        }
    }
    return tidy_text(reason->str);
}

static bool read_score(const Sheet *sheet, int row, int column, double *score, GError **error) {
    g_autofree char *text = tidy_text(sheet_value(sheet, row, column));
    if (!read_decimal(text, score)) {
        return problem(error,
                       "the score \"%s\" is not a plain number of points, 0 or more: write it "
                       "as 1 or 0.5",
                       text);
    }
    // An unquoted decimal comma has cut the score in two.
    const char *next = sheet_cell(sheet, row, column + 1);
    Field next_field = field_of(sheet_cell(sheet, sheet->header, column + 1));
    bool overflows = sheet_width(sheet, row) > sheet_width(sheet, sheet->header);
    if (sheet->delimiter == ',' && is_number(text) && is_number(next) &&
        (next_field == FIELD_REASON || overflows)) {
        return problem(error,
                       "the score could be %s or %s.%s: write it with a point, and the reason "
                       "in words",
                       text, text, next);
    }
    return true;
}

static bool add_override(Overrides *overrides, Override override, const char *student,
                         const char *name, GError **error) {
    bool exact = g_hash_table_contains(overrides->exact_ids, student);
    const Override *earlier = look_up(overrides, student, override.exercise, exact);
    if (earlier && earlier->score != override.score) {
        return problem(error, "row %d already gives %s another score for %s: keep one of them",
                       earlier->row, earlier->student, name);
    }
    if (earlier && g_str_equal(earlier->student, student)) {
        return true;
    }
    override.student = g_string_chunk_insert(overrides->text, student);
    gpointer place = GUINT_TO_POINTER(overrides->all->len);
    g_hash_table_insert(overrides->index, index_key(student, override.exercise, true), place);
    g_hash_table_insert(overrides->index, index_key(student, override.exercise, false), place);
    g_array_append_val(overrides->all, override);
    return true;
}

static bool add_row(Overrides *overrides, const Sheet *sheet, int row, const int columns[FIELDS],
                    const Catalogue *catalogue, GError **error) {
    g_autofree char *student = tidy_text(sheet_value(sheet, row, columns[FIELD_STUDENT]));
    g_autofree char *name = tidy_text(sheet_value(sheet, row, columns[FIELD_EXERCISE]));
    g_autofree char *score = tidy_text(sheet_cell(sheet, row, columns[FIELD_SCORE]));
    g_autofree char *reason = read_reason(sheet, row, columns[FIELD_REASON]);
    if (!*score) {
        // With no reason either, it is a row of the list for review that is not decided yet.
        return !*reason ||
               problem(error, "it has a reason but no score: fill that in, or delete the row");
    }
    Override override = {.exercise = catalogue_find(catalogue, name), .row = row + 1};
    if (!*student) {
        return problem(error, "it names no student: fill in the id that the report shows");
    }
    if (override.exercise == NO_EXERCISE) {
        g_autofree char *suggestion = catalogue_suggestion(catalogue, name);
        return problem(error, "there is no exercise \"%s\".%s", name, suggestion);
    }
    if (!read_score(sheet, row, columns[FIELD_SCORE], &override.score, error)) {
        return false;
    }
    override.reason = g_string_chunk_insert(overrides->text, reason);
    g_auto(GStrv) students = g_hash_table_contains(overrides->barred_ids, student)
                                 ? g_strdupv((char *[]){student, NULL})
                                 : g_regex_split_simple("\\s+\\|\\s+", student, 0, 0);
    for (char **each = students; *each; each++) {
        if (!add_override(overrides, override, *each, name, error)) {
            return false;
        }
    }
    return true;
}

static void note_ids(Overrides *overrides, const Intake *intake) {
    for (guint i = 0; intake && i < intake_count(intake); i++) {
        const Identity *who = intake_student(intake, i);
        if (who->case_matters) {
            g_hash_table_add(overrides->exact_ids, g_strdup(who->id));
        }
        if (strchr(who->id, '|')) {
            g_hash_table_add(overrides->barred_ids, g_strdup(who->id));
        }
    }
}

Overrides *overrides_read(const char *path, const Catalogue *catalogue, const Intake *intake,
                          const IntakeOptions *options, GError **error) {
    const char *encoding = intake_options_or_defaults(options)->encoding;
    g_autoptr(Sheet) sheet = sheet_read(path, encoding, is_overrides_heading, NULL, error);
    int columns[FIELDS] = {0};
    if (!sheet || !find_columns(sheet, columns, error)) {
        return NULL;
    }
    g_autoptr(Overrides) overrides = g_new(Overrides, 1);
    *overrides = (Overrides){
        .all = g_array_new(FALSE, FALSE, sizeof(Override)),
        .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .exact_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .barred_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .text = g_string_chunk_new(1 << 12),
    };
    note_ids(overrides, intake);
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (!row_is_filler(sheet, row) &&
            !add_row(overrides, sheet, row, columns, catalogue, error)) {
            g_prefix_error(error, "%s, row %d: ", path, row + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&overrides);
}
