/* A sheet's column of times. Whether the day or the month comes first is told from the whole
 * column; where it cannot be, a question is answered only if both readings answer it alike. */
#pragma once

#include "intake/options.h"
#include "intake/sheet.h"
#include "intake/timestamp.h"

typedef struct {
    Timestamp *rows;
    bool is_ambiguous; // some row's date still has two readings
    bool has_zones;    // some row states its zone
    Timestamp due;     // valid if --due was given
} Times;

/* `column` may be NO_COLUMN. Fails on a bad --due or --date-order. Clear `times` either way. */
bool times_read(Times *times, const Sheet *sheet, int column, const IntakeOptions *options,
                GError **error);
void times_clear(Times *times);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Times, times_clear)

/* Checks --due and --date-order, where there is no sheet. */
bool times_check_options(const IntakeOptions *options, GError **error);

/* NO without --due. */
Finding times_is_late(const Times *times, int row);
