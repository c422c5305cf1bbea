/* Dates and times as platforms, spreadsheets and people write them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { DAY_FIRST, MONTH_FIRST, DATE_ORDERS } DateOrder;

typedef enum { UNCLEAR = -1, NO, YES } Finding;

typedef struct {
    bool valid;
    bool has_time, has_zone;
    gint64 clock[DATE_ORDERS]; // seconds since 1970 as written; they differ for 3/4/2026
    int offset;                // of that clock from UTC, in seconds
    DateOrder only;            // the one that fits 13/4/2026; else DATE_ORDERS
    guint foreign; // a hash of the words that are not known, such as "März"; 0 if there are none
} Timestamp;

Timestamp timestamp_parse(const char *text);

/* Whether a cell has the shape of a date with a time, in any language. */
bool looks_like_timestamp(const char *text);

/* Keeps one of the two readings. DATE_ORDERS keeps both. */
void timestamp_settle(Timestamp *timestamp, DateOrder order);

static inline bool timestamp_is_ambiguous(const Timestamp *timestamp) {
    return timestamp->clock[DAY_FIRST] != timestamp->clock[MONTH_FIRST];
}

/* UNCLEAR if the readings disagree, or the foreign words differ. Unless both have a zone, they are
 * taken to be on one clock. */
Finding timestamp_is_after(const Timestamp *left, const Timestamp *right);
