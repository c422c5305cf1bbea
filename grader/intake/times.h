/* A sheet's column of times. Whether the day or the month comes first is told from the whole
 * column; where it cannot be, a question is answered only if both readings answer it alike. */
#pragma once

#include "intake/moment.h"
#include "intake/options.h"
#include "intake/sheet.h"

typedef enum { UNCLEAR = -1, NO, YES } Finding;

typedef struct {
    Moment (*rows)[DATE_ORDERS]; // the same twice, unless the row's date has two readings
    bool is_ambiguous;           // some row's has
    bool has_zones;              // some row states its zone
    Moment due;                  // valid if --due was given
} Times;

/* `column` may be NO_COLUMN. Fails on a bad --due or --date-order. Clear `times` either way. */
bool times_read(Times *times, const Sheet *sheet, int column, const IntakeOptions *options,
                GError **error);
void times_clear(Times *times);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Times, times_clear)

/* Checks --due and --date-order, where there is no sheet. */
bool times_check_options(const IntakeOptions *options, GError **error);

bool times_has(const Times *times, int row);
/* Whether `row` was handed in after `other`; UNCLEAR also if at the same time. */
Finding times_is_after(const Times *times, int row, int other);
/* NO without --due. */
Finding times_is_late(const Times *times, int row);
