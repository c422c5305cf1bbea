/* Google Forms' responses: the time, [the address, if it was collected], and then the questions. */
#include "intake/platforms/platform.h"

#include "intake/timestamp.h"
#include "intake/words.h"

static bool knows_responses(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    if (looks_like_timestamp(sheet_cell(sheet, sheet->header, 0)) ||
        !column_is_all(sheet, 0, looks_like_timestamp)) {
        return false;
    }
    columns->of[ROLE_TIME] = 0;
    if (columns->of[ROLE_EMAIL] == NO_COLUMN && column_is_all(sheet, 1, is_email)) {
        columns->of[ROLE_EMAIL] = 1;
    }
    return true;
}

const Platform GOOGLE_FORMS = {
    .name = "Google Forms",
    .knows_responses = knows_responses,
};
