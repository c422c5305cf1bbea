/* Microsoft Forms' responses: a counter, the start, the end, the address, the name, and then the
 * questions. The counter is headed "ID", and says nothing of the student. */
#include "intake/platforms/platform.h"

#include "intake/timestamp.h"
#include "intake/words.h"

enum { COUNTER, START, END, ADDRESS, NAME };

/* In a workbook, midnight is a whole number of days. */
static bool is_time(const char *cell) {
    return looks_like_timestamp(cell) || (is_number(cell) && strlen(cell) == strlen("46082"));
}

static bool knows_responses(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    bool has_times = column_is_all(sheet, START, is_time) && column_is_all(sheet, END, is_time);
    bool is_anonymous =
        g_str_equal(sheet_cell(sheet, sheet_first_row(sheet), ADDRESS), "anonymous");
    if (!(has_times || is_anonymous) || !column_is_all(sheet, COUNTER, is_number) ||
        is_number(sheet_cell(sheet, sheet->header, COUNTER))) {
        return false;
    }
    // Where nobody signed in, the form's own questions must say who answered.
    *columns = columns_find(sheet, ADDRESS + column_is_constant(sheet, ADDRESS));
    if (column_is_all(sheet, ADDRESS, is_email)) {
        columns->of[ROLE_EMAIL] = ADDRESS;
        columns->of[ROLE_NAME] = NAME;
    }
    columns->of[ROLE_ATTEMPT] = COUNTER;
    columns->of[ROLE_TIME] = END;
    columns->first_question = NAME;
    return true;
}

const Platform MICROSOFT_FORMS = {
    .name = "Microsoft Forms",
    .knows_responses = knows_responses,
};
