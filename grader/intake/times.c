#include "intake/times.h"

#include "base/problem.h"
#include "intake/words.h"

/* `order` is DATE_ORDERS if the option is not given. */
static bool read_options(const IntakeOptions *options, DateOrder *order, Timestamp *due,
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
    *due = timestamp_parse(text);
    timestamp_settle(due, *order);
    bool is_date = due->valid && !due->foreign;
    if (!is_date || timestamp_is_ambiguous(due)) {
        return problem(error, "--due \"%s\" %s: write it as \"2026-03-01 23:59\"", text,
                       is_date ? "could have the day or the month first" : "is no date");
    }
    if (!due->has_time) {
        due->clock[MONTH_FIRST] = due->clock[DAY_FIRST] += 24 * 60 * 60 - 1;
    }
    return true;
}

bool times_check_options(const IntakeOptions *options, GError **error) {
    return read_options(options, &(DateOrder){DATE_ORDERS}, &(Timestamp){0}, error);
}

bool times_read(Times *times, const Sheet *sheet, int column, const IntakeOptions *options,
                GError **error) {
    *times = (Times){0};
    DateOrder order = DATE_ORDERS;
    if (!read_options(options, &order, &times->due, error)) {
        return false;
    }
    times->rows = g_new0(Timestamp, (gsize)sheet->rows);
    bool needed[DATE_ORDERS + 1] = {false};
    for (int row = sheet->header + 1; column != NO_COLUMN && row < sheet->rows; row++) {
        g_autofree char *text = tidy_text(sheet_cell(sheet, row, column));
        times->rows[row] = timestamp_parse(text);
        needed[times->rows[row].only] = true;
    }
    if (order == DATE_ORDERS && needed[DAY_FIRST] != needed[MONTH_FIRST]) {
        order = needed[DAY_FIRST] ? DAY_FIRST : MONTH_FIRST;
    }
    for (Timestamp *each = times->rows; each < times->rows + sheet->rows; each++) {
        timestamp_settle(each, order);
        times->is_ambiguous |= timestamp_is_ambiguous(each);
        times->has_zones |= each->has_zone;
    }
    return true;
}

void times_clear(Times *times) {
    g_clear_pointer(&times->rows, g_free);
}

Finding times_is_late(const Times *times, int row) {
    return times->due.valid ? timestamp_is_after(&times->rows[row], &times->due) : NO;
}
