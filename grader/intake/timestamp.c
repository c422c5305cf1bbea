#include "intake/timestamp.h"

#include "base/pattern.h"
#include "intake/words.h"

#include <math.h>
#include <stdlib.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, LONGEST_TIMESTAMP = 100 };

static int number(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

/* A spreadsheet's count of days, or Unix time in seconds or milliseconds. */
static Timestamp from_count(const char *text) {
    enum { DAYS_BEFORE_1970 = 25569 };
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    double count = g_ascii_strtod(with_point, NULL);
    size_t digits = strspn(text, "0123456789");
    bool is_days = digits == 5;
    gint64 clock = is_days ? llround((count - DAYS_BEFORE_1970) * DAY)
                           : (gint64)(digits == 13 ? count / 1000 : count);
    return (Timestamp){.valid = true,
                       .has_time = !is_days || text[digits] != '\0',
                       .has_zone = !is_days,
                       .clock = {clock, clock},
                       .only = DATE_ORDERS};
}

/* From 1; 0 if the word is no month's English name, nor the start of one. */
static int month_named(const char *word) {
    static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    for (int i = 0; strlen(word) >= 3 && i < (int)G_N_ELEMENTS(MONTHS); i++) {
        if (g_str_has_prefix(MONTHS[i], word)) {
            return i + 1;
        }
    }
    return 0;
}

/* What the words around the time of day say. */
typedef struct {
    int numbers[3], count;
    bool year_first;
    int month; // if it is named
    bool morning, afternoon;
    guint foreign, foreign_count;
} DateWords;

static bool read_words(const char *text, DateWords *date) {
    static Pattern idle =
        BYTE_PATTERN("^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of|t|st|nd|rd|th|m|"
                     "[a-z]{1,3}[sde]t|年|月|日|년|월|일)$");
    static Pattern morning = BYTE_PATTERN("^(?:am?|(?:日)?(?:上午|午前)|오전)$");
    static Pattern afternoon = BYTE_PATTERN("^(?:pm?|(?:日)?(?:下午|午後)|오후)$");
    g_auto(GStrv) words = words_of(text);
    for (char **word = words; *word; word++) {
        if (is_number(*word)) {
            if (strlen(*word) > 4 || date->count == 3) {
                return false;
            }
            date->year_first |= date->count == 0 && strlen(*word) == 4;
            date->numbers[date->count++] = number(*word);
        } else if (!date->month && month_named(*word)) {
            date->month = month_named(*word);
        } else if (pattern_matches(&morning, *word)) {
            date->morning = true;
        } else if (pattern_matches(&afternoon, *word)) {
            date->afternoon = true;
        } else if (!pattern_matches(&idle, *word)) {
            date->foreign = 31 * date->foreign + g_str_hash(*word);
            date->foreign_count++;
        }
    }
    if (date->count == 2 && !date->month && date->foreign_count > 0) {
        date->month = 1; // any will do: it is compared only with dates in the same words
        date->foreign_count--;
    }
    return date->count == (date->month ? 2 : 3);
}

static bool find_midnight(const DateWords *date, DateOrder order, gint64 *clock) {
    const int *numbers = date->numbers;
    int year = numbers[date->year_first ? 0 : date->count - 1];
    const int *rest = numbers + date->year_first;
    bool month_first = date->year_first || order == MONTH_FIRST;
    int month = date->month ? date->month : rest[month_first ? 0 : 1];
    int day = rest[!date->month && month_first ? 1 : 0];
    g_autoptr(GDateTime) start = NULL;
    year += year < 100 ? 2000 : 0;
    if (month >= 1 && month <= 12 && day >= 1 && day <= 31) {
        start = g_date_time_new_utc(year, month, day, 0, 0, 0);
    }
    *clock = start ? g_date_time_to_unix(start) : 0;
    return start != NULL;
}

/* Cuts "Z", "GMT+5:30" or "-0500" off the end of what follows the time of day. */
static void cut_zone(char *tail, Timestamp *timestamp) {
    static Pattern zone = BYTE_PATTERN("(?i)(?:(?:GMT|UTC) ?)?([-+])(\\d\\d?)(?::?(\\d\\d))? *$|"
                                       "(?<![a-z])(?:GMT|UTC|Z) *$");
    g_auto(GStrv) parts = pattern_groups(&zone, tail);
    if (parts) {
        tail[strlen(tail) - strlen(parts[0])] = '\0';
        timestamp->has_zone = true;
        timestamp->offset =
            (number(parts[2]) * HOUR + number(parts[3]) * MINUTE) * (*parts[1] == '-' ? -1 : 1);
    }
}

/* `time` holds the hour, the minute and the second. */
static void add_time(Timestamp *timestamp, char *const *time, const DateWords *date) {
    int hour = number(time[0]);
    // A foreign word may mean "p.m.", and then 12 comes before 1.
    timestamp->valid &= hour <= 24 && number(time[1]) < 60 && number(time[2]) <= 60 &&
                        !(hour == 12 && date->foreign_count > 0);
    if (hour <= 12 && (date->morning || date->afternoon)) {
        hour = hour % 12 + (date->afternoon ? 12 : 0);
    }
    for (DateOrder order = 0; order < DATE_ORDERS; order++) {
        timestamp->clock[order] += hour * HOUR + number(time[1]) * MINUTE + number(time[2]);
    }
    timestamp->has_time = true;
}

Timestamp timestamp_parse(const char *text) {
    static Pattern count = BYTE_PATTERN("^(?:\\d{5}(?:[.,]\\d+)?|\\d{10}(?:\\.\\d+)?|\\d{13})$");
    static Pattern timed =
        BYTE_PATTERN("^(.*?)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+(?![\\d./]))?)?(.*)$");
    // Nobody puts the month first so.
    static Pattern dotted = BYTE_PATTERN("\\d\\. ?\\d\\d?\\. ?\\d");
    Timestamp timestamp = {.only = DATE_ORDERS};
    if (!*text || strlen(text) > LONGEST_TIMESTAMP) {
        return timestamp;
    }
    if (pattern_matches(&count, text)) {
        return from_count(text);
    }
    g_auto(GStrv) time = pattern_groups(&timed, text);
    if (time) {
        cut_zone(time[5], &timestamp);
    }
    g_autofree char *rest = time ? g_strjoin(" ", time[1], time[5], NULL) : g_strdup(text);
    DateWords date = {0};
    if (!read_words(rest, &date)) {
        return timestamp;
    }
    bool by_day = find_midnight(&date, DAY_FIRST, &timestamp.clock[DAY_FIRST]);
    bool by_month = !pattern_matches(&dotted, rest) &&
                    find_midnight(&date, MONTH_FIRST, &timestamp.clock[MONTH_FIRST]);
    if (by_day != by_month) {
        timestamp.only = by_day ? DAY_FIRST : MONTH_FIRST;
        timestamp_settle(&timestamp, timestamp.only);
    }
    timestamp.valid = by_day || by_month;
    timestamp.foreign = date.foreign;
    if (time) {
        add_time(&timestamp, time + 2, &date);
    }
    return timestamp;
}

bool looks_like_timestamp(const char *text) {
    static Pattern shape = BYTE_PATTERN("^[45]\\d{4}[.,]\\d+$|^(?=.*\\d(?::|\\.| ?h ?)\\d\\d)"
                                        "\\D*\\d{1,4}(?:\\D+\\d{1,6}){3,9}\\D*$");
    return strlen(text) <= LONGEST_TIMESTAMP && pattern_matches(&shape, text);
}

void timestamp_settle(Timestamp *timestamp, DateOrder order) {
    if (order != DATE_ORDERS) {
        timestamp->clock[!order] = timestamp->clock[order];
    }
}

Finding timestamp_is_after(const Timestamp *left, const Timestamp *right) {
    int shift = left->has_zone && right->has_zone ? left->offset - right->offset : 0;
    bool by_day = left->clock[DAY_FIRST] - shift > right->clock[DAY_FIRST];
    bool by_month = left->clock[MONTH_FIRST] - shift > right->clock[MONTH_FIRST];
    bool is_clear =
        left->valid && right->valid && left->foreign == right->foreign && by_day == by_month;
    return is_clear ? (Finding)by_day : UNCLEAR;
}
