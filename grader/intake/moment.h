/* Dates and times as platforms, spreadsheets and people write them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { DAY_FIRST, MONTH_FIRST, DATE_ORDERS } DateOrder;

typedef struct {
    bool valid;
    bool has_time, has_zone;
    gint64 clock; // seconds since 1970, on the clock as written
    int offset;   // of that clock from UTC, in seconds
} Moment;

/* `order` matters only to a date such as 3/4/2026. */
Moment moment_parse(const char *text, DateOrder order);

/* Below 0 if `left` is earlier. Unless both have a zone, they are taken to be on one clock. */
int moment_compare(Moment left, Moment right);
