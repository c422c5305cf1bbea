#include "intake/answer_columns.h"

#include "base/pattern.h"
#include "base/problem.h"
#include "intake/file_name.h"
#include "intake/words.h"

/* A form or Canvas may number the question: "3. Title", "4711: Title". */
static int exercise_of_heading(const Catalogue *catalogue, const char *heading) {
    static Pattern numbered = BYTE_PATTERN("(?i)^ *(?:q|question |exercise )?\\d+[.:)] +(.+)$");
    int exercise = catalogue_find(catalogue, heading);
    if (exercise == NO_EXERCISE) {
        g_auto(GStrv) parts = pattern_groups(&numbered, heading);
        g_autofree char *stem = file_stem(parts ? parts[1] : heading);
        exercise = catalogue_find(catalogue, stem);
    }
    return exercise;
}

static bool is_named_by(const char *cell, const char *option, size_t length) {
    g_autofree char *typed = g_strndup(option, length);
    g_autofree char *valid = printable_name(typed);
    g_autofree char *wanted = words_key(valid);
    g_autofree char *key = words_key(cell);
    return *key && g_str_equal(key, wanted);
}

bool is_response_heading(const char *cell, const void *class) {
    const IntakeOptions *options = ((const Class *)class)->options;
    for (char **mapping = options->columns; mapping && *mapping; mapping++) {
        const char *equals = strrchr(*mapping, '=');
        if (equals && is_named_by(cell, *mapping, (size_t)(equals - *mapping))) {
            return true;
        }
    }
    const char *student = options->student_column;
    return (student && is_named_by(cell, student, strlen(student))) ||
           heading_role(cell) != ROLE_NONE ||
           exercise_of_heading(((const Class *)class)->catalogue, cell) != NO_EXERCISE;
}

static int exercise_of_first_line(const Catalogue *catalogue, const Columns *columns,
                                  const char *text) {
    g_autofree char *lines = columns_unflatten(columns, text);
    lines[strcspn(lines, "\r\n")] = '\0';
    int exercise = exercise_of_heading(catalogue, lines);
    if (exercise == NO_EXERCISE) {
        lines[strcspn(lines, ":")] = '\0';
        exercise = exercise_of_heading(catalogue, lines);
    }
    return exercise;
}

static const char *number_of(const Sheet *sheet, int column) {
    const char *heading = sheet_cell(sheet, sheet->header, column);
    return heading + strcspn(heading, "0123456789");
}

/* The first of a question's columns may hold its text. Random questions differ from row to row, and
 * then the column after it is no one exercise's. */
static int exercise_of_question(const Catalogue *catalogue, const Columns *columns, int response) {
    const Sheet *sheet = columns->sheet;
    int column = response - 1;
    if (!columns->shows_questions || column < columns->first_question ||
        !g_str_equal(number_of(sheet, column), number_of(sheet, response)) ||
        g_str_equal(number_of(sheet, column), number_of(sheet, column - 1))) {
        return NO_EXERCISE;
    }
    int found = NO_EXERCISE;
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        const char *question = sheet_cell(sheet, row, column);
        if (*question && !g_str_equal(question, "-") && !row_is_filler(sheet, row)) {
            int exercise = exercise_of_first_line(catalogue, columns, question);
            if (exercise == NO_EXERCISE || (found != NO_EXERCISE && exercise != found)) {
                return NO_EXERCISE;
            }
            found = exercise;
        }
    }
    return found;
}

bool is_beside_answers(const Columns *columns, const int *exercises, int column) {
    enum { FARTHEST = 2 };
    const Sheet *sheet = columns->sheet;
    const char *heading = sheet_cell(sheet, sheet->header, column);
    int last = MIN(column + 1, sheet_width(sheet, sheet->header) - 1);
    for (int other = MAX(column - FARTHEST, 0); other <= last; other++) {
        bool belongs = columns->shows_questions
                           ? g_str_equal(number_of(sheet, column), number_of(sheet, other))
                           : strstr(heading, sheet_cell(sheet, sheet->header, other)) != NULL;
        if (exercises[other] != NO_EXERCISE && belongs) {
            return true;
        }
    }
    return is_decimal(heading);
}

static bool apply_option(const Catalogue *catalogue, const Sheet *sheet, const char *mapping,
                         int *exercises, GError **error) {
    g_autofree char *heading = printable_name(mapping);
    char *name = strrchr(heading, '=');
    if (!name) {
        return problem(error, "--column \"%s\" needs the form COLUMN=EXERCISE", heading);
    }
    *name++ = '\0';
    int column = column_of_option(sheet, "--column", heading, error);
    if (column == NO_COLUMN) {
        return false;
    }
    int exercise = catalogue_find(catalogue, name);
    if (exercise == NO_EXERCISE) {
        g_autofree char *suggestion = catalogue_suggestion(catalogue, name);
        return problem(error, "--column: there is no exercise \"%s\".%s", name, suggestion);
    }
    if (exercises[column] != NO_EXERCISE && exercises[column] != exercise) {
        return problem(error, "--column gives \"%s\" to two exercises: keep one", heading);
    }
    exercises[column] = exercise;
    return true;
}

int *answer_columns_find(Class *class, const Columns *columns, GError **error) {
    const Sheet *sheet = columns->sheet;
    const Catalogue *catalogue = class->catalogue;
    int width = sheet_width(sheet, sheet->header);
    g_autofree int *exercises = g_new(int, (gsize)width);
    for (int column = 0; column < width; column++) {
        exercises[column] = NO_EXERCISE;
    }
    for (char **mapping = class->options->columns; mapping && *mapping; mapping++) {
        if (!apply_option(catalogue, sheet, *mapping, exercises, error)) {
            return NULL;
        }
    }
    g_autofree bool *by_option = g_new0(bool, (gsize)catalogue_count(catalogue) + 1);
    for (int column = 0; column < width; column++) {
        if (exercises[column] != NO_EXERCISE) {
            by_option[exercises[column]] = true;
        }
    }
    for (int column = 0; column < width; column++) {
        const char *heading = sheet_cell(sheet, sheet->header, column);
        if (!*heading || exercises[column] != NO_EXERCISE) {
            continue;
        }
        int exercise = exercise_of_heading(catalogue, heading);
        if (exercise == NO_EXERCISE) {
            exercise = exercise_of_question(catalogue, columns, column);
        }
        if (exercise != NO_EXERCISE && !by_option[exercise]) {
            exercises[column] = exercise;
        }
    }
    return g_steal_pointer(&exercises);
}
