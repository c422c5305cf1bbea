#include "intake/times.h"

#include "base/problem.h"
#include "intake/words.h"

/* Where a date can be read only one way round, that is the way. */
static void read_both_ways(const char *text, DateOrder known, Moment readings[DATE_ORDERS]) {
    for (DateOrder order = 0; order < DATE_ORDERS; order++) {
        readings[order] = moment_parse(text, known == DATE_ORDERS ? order : known);
    }
    if (readings[DAY_FIRST].valid != readings[MONTH_FIRST].valid) {
        readings[DAY_FIRST] = readings[MONTH_FIRST] = readings[readings[MONTH_FIRST].valid];
    }
}

static bool has_two_readings(const Moment readings[DATE_ORDERS]) {
    return readings[DAY_FIRST].clock != readings[MONTH_FIRST].clock;
}

/* `order` is DATE_ORDERS if the option is not given. */
static bool read_options(const IntakeOptions *options, DateOrder *order, Moment *due,
                         GError **error) {
    const char *name = options->date_order;
    *order = !name ? DATE_ORDERS : g_ascii_strcasecmp(name, "dmy") == 0 ? DAY_FIRST : MONTH_FIRST;
    if (*order == MONTH_FIRST && g_ascii_strcasecmp(name, "mdy") != 0) {
        return problem(error, "--date-order must be dmy or mdy, not \"%s\"", name);
    }
    if (!options->due) {
        return true;
    }
    g_autofree char *text = printable_name(options->due);
    Moment readings[DATE_ORDERS];
    read_both_ways(text, *order, readings);
    *due = readings[DAY_FIRST];
    if (!due->valid || has_two_readings(readings)) {
        return problem(error, "--due \"%s\" %s: write it as \"2026-03-01 23:59\"", text,
                       due->valid ? "could have the day or the month first" : "is no date");
    }
    if (!due->has_time) {
        due->clock += 24 * 60 * 60 - 1;
    }
    return true;
}

bool times_check_options(const IntakeOptions *options, GError **error) {
    DateOrder order = DATE_ORDERS;
    Moment due = {0};
    return read_options(options, &order, &due, error);
}

/* DATE_ORDERS if no date tells, or if they contradict each other. */
static DateOrder order_of_column(const Sheet *sheet, int column) {
    bool needed[DATE_ORDERS] = {false, false};
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        g_autofree char *text = tidy_text(sheet_cell(sheet, row, column));
        bool as_day_first = moment_parse(text, DAY_FIRST).valid;
        if (as_day_first != moment_parse(text, MONTH_FIRST).valid) {
            needed[as_day_first ? DAY_FIRST : MONTH_FIRST] = true;
        }
    }
    if (needed[DAY_FIRST] == needed[MONTH_FIRST]) {
        return DATE_ORDERS;
    }
    return needed[DAY_FIRST] ? DAY_FIRST : MONTH_FIRST;
}

bool times_read(Times *times, const Sheet *sheet, int column, const IntakeOptions *options,
                GError **error) {
    *times = (Times){0};
    DateOrder order = DATE_ORDERS;
    if (!read_options(options, &order, &times->due, error)) {
        return false;
    }
    times->rows = g_malloc0_n((gsize)sheet->rows, sizeof *times->rows);
    if (column == NO_COLUMN) {
        return true;
    }
    if (order == DATE_ORDERS) {
        order = order_of_column(sheet, column);
    }
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        g_autofree char *text = tidy_text(sheet_cell(sheet, row, column));
        if (*text) {
            read_both_ways(text, order, times->rows[row]);
            times->is_ambiguous |= has_two_readings(times->rows[row]);
            times->has_zones |= times->rows[row][DAY_FIRST].has_zone;
        }
    }
    return true;
}

void times_clear(Times *times) {
    g_clear_pointer(&times->rows, g_free);
}

bool times_has(const Times *times, int row) {
    return times->rows[row][DAY_FIRST].valid;
}

Finding times_is_after(const Times *times, int row, int other) {
    if (!times_has(times, row) || !times_has(times, other)) {
        return UNCLEAR;
    }
    int by_day = moment_compare(times->rows[row][DAY_FIRST], times->rows[other][DAY_FIRST]);
    int by_month = moment_compare(times->rows[row][MONTH_FIRST], times->rows[other][MONTH_FIRST]);
    return by_day != by_month || by_day == 0 ? UNCLEAR : (Finding)(by_day > 0);
}

Finding times_is_late(const Times *times, int row) {
    if (!times->due.valid) {
        return NO;
    }
    bool by_day = moment_compare(times->rows[row][DAY_FIRST], times->due) > 0;
    bool by_month = moment_compare(times->rows[row][MONTH_FIRST], times->due) > 0;
    return !times_has(times, row) || by_day != by_month ? UNCLEAR : (Finding)by_day;
}
