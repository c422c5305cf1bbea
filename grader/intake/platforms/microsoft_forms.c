/* Microsoft Forms' responses: a counter, the start, the end, the address, the name, and then the
 * questions. The counter is headed "ID", and says nothing of the student. */
#include "intake/platforms/platform.h"

#include "intake/timestamp.h"
#include "intake/words.h"

/* From the counter's column. */
enum { START = 1, END, ADDRESS, NAME };

/* In a workbook, midnight is a whole number of days. */
static bool is_time(const char *cell) {
    return looks_like_timestamp(cell) || (is_number(cell) && strlen(cell) == strlen("46082"));
}

static bool begins_at(const Sheet *sheet, int counter) {
    bool has_times = column_is_all(sheet, counter + START, is_time) &&
                     column_is_all(sheet, counter + END, is_time);
    bool is_anonymous =
        g_str_equal(sheet_cell(sheet, sheet_first_row(sheet), counter + ADDRESS), "anonymous");
    return (has_times || is_anonymous) && column_is_all(sheet, counter, is_number) &&
           !is_number(sheet_cell(sheet, sheet->header, counter));
}

/* Where columns were moved, an "ID" that counts the rows beside their two times is still a
 * counter. */
static bool knows_rearranged(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int width = sheet_width(sheet, sheet->header);
    int counter = column_headed(sheet, "ID");
    int start = counter == NO_COLUMN ? counter : column_with_all(sheet, is_time, 0, width);
    if (start == NO_COLUMN ||
        column_with_all(sheet, looks_like_timestamp, start + 1, width) == NO_COLUMN) {
        return false;
    }
    guint64 count = 0;
    for (int row = sheet->header + 1; row < sheet->rows; row++) {
        if (!row_is_filler(sheet, row) &&
            g_ascii_strtoull(sheet_cell(sheet, row, counter), NULL, 10) != ++count) {
            return false;
        }
    }
    if (columns->of[ROLE_ID] == counter) {
        columns->of[ROLE_ID] = columns_find(sheet, counter + 1).of[ROLE_ID];
    }
    columns->of[ROLE_ATTEMPT] = counter;
    return true;
}

static bool knows_responses(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int counter = 0;
    while (counter < sheet_width(sheet, sheet->header) &&
           !*sheet_cell(sheet, sheet->header, counter)) {
        counter++;
    }
    if (!begins_at(sheet, counter)) {
        return knows_rearranged(columns);
    }
    // Where nobody signed in, the form's own questions must say who answered.
    int address = counter + ADDRESS;
    *columns = columns_find(sheet, address + column_is_constant(sheet, address));
    if (column_is_all(sheet, address, is_email)) {
        columns->of[ROLE_EMAIL] = address;
        columns->of[ROLE_NAME] = counter + NAME;
    }
    columns->of[ROLE_ATTEMPT] = counter;
    columns->of[ROLE_TIME] = counter + END;
    columns->first_question = counter + NAME;
    return true;
}

const Platform MICROSOFT_FORMS = {
    .name = "Microsoft Forms",
    .knows_responses = knows_responses,
};
