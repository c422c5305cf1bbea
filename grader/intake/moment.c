#include "intake/moment.h"

#include "base/pattern.h"
#include "intake/words.h"

#include <math.h>
#include <stdlib.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, LONGEST_MOMENT = 100 };

static int number(const char *digits) {
    return (int)strtol(digits, NULL, 10);
}

/* A spreadsheet's count of days, or Unix time in seconds or milliseconds. */
static Moment from_count(const char *text) {
    enum { DAYS_BEFORE_1970 = 25569 };
    g_autofree char *with_point = g_strdelimit(g_strdup(text), ",", '.');
    double count = g_ascii_strtod(with_point, NULL);
    size_t digits = strspn(text, "0123456789");
    if (digits == 5) {
        return (Moment){.valid = true,
                        .has_time = text[digits] != '\0',
                        .clock = llround((count - DAYS_BEFORE_1970) * DAY)};
    }
    return (Moment){.valid = true,
                    .has_time = true,
                    .has_zone = true,
                    .clock = (gint64)(digits == 13 ? count / 1000 : count)};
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
} DateWords;

static bool read_words(const char *text, DateWords *date) {
    static Pattern idle =
        BYTE_PATTERN("^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|at|of|t|st|nd|rd|th|m|"
                     "[a-z]{1,3}[sde]t|年|月|日|년|월|일)$");
    static Pattern morning = BYTE_PATTERN("^(?:am?|(?:日)?(?:上午|午前)|오전)$");
    static Pattern afternoon = BYTE_PATTERN("^(?:pm?|(?:日)?(?:下午|午後)|오후)$");
    g_auto(GStrv) words = words_of(text);
    for (char **word = words; *word; word++) {
        if (is_number(*word) && strlen(*word) <= 4 && date->count < 3) {
            date->year_first |= date->count == 0 && strlen(*word) == 4;
            date->numbers[date->count++] = number(*word);
        } else if (!date->month && month_named(*word)) {
            date->month = month_named(*word);
        } else if (pattern_matches(&morning, *word)) {
            date->morning = true;
        } else if (pattern_matches(&afternoon, *word)) {
            date->afternoon = true;
        } else if (!pattern_matches(&idle, *word)) {
            return false;
        }
    }
    return date->count == (date->month ? 2 : 3);
}

/* The start of the day. */
static Moment from_words(const DateWords *date, DateOrder order) {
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
    return (Moment){.valid = start != NULL, .clock = start ? g_date_time_to_unix(start) : 0};
}

/* Cuts "Z", "GMT+5:30" or "-0500" off the end of what follows the time of day. */
static void cut_zone(char *tail, Moment *moment) {
    static Pattern zone = BYTE_PATTERN("(?i)(?:(?:GMT|UTC) ?)?([-+])(\\d\\d?)(?::?(\\d\\d))? *$|"
                                       "(?<![a-z])(?:GMT|UTC|Z) *$");
    g_auto(GStrv) parts = pattern_groups(&zone, tail);
    if (parts) {
        tail[strlen(tail) - strlen(parts[0])] = '\0';
        moment->has_zone = true;
        moment->offset =
            (number(parts[2]) * HOUR + number(parts[3]) * MINUTE) * (*parts[1] == '-' ? -1 : 1);
    }
}

Moment moment_parse(const char *text, DateOrder order) {
    static Pattern count = BYTE_PATTERN("^(?:\\d{5}(?:[.,]\\d+)?|\\d{10}(?:\\.\\d+)?|\\d{13})$");
    static Pattern timed =
        BYTE_PATTERN("^(.*?)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+(?![\\d./]))?)?(.*)$");
    static Pattern dotted =
        BYTE_PATTERN("\\d\\. ?\\d\\d?\\. ?\\d"); // nobody puts the month first so
    if (strlen(text) > LONGEST_MOMENT) {
        return (Moment){0};
    }
    if (pattern_matches(&count, text)) {
        return from_count(text);
    }
    g_auto(GStrv) time = pattern_groups(&timed, text);
    Moment zone = {0};
    if (time) {
        cut_zone(time[5], &zone);
    }
    g_autofree char *rest = time ? g_strjoin(" ", time[1], time[5], NULL) : g_strdup(text);
    DateWords date = {0};
    if (!read_words(rest, &date)) {
        return (Moment){0};
    }
    Moment moment = from_words(&date, pattern_matches(&dotted, rest) ? DAY_FIRST : order);
    if (time) {
        int hour = number(time[2]);
        moment.valid &= hour <= 24 && number(time[3]) < 60 && number(time[4]) <= 60;
        if (hour <= 12 && (date.morning || date.afternoon)) {
            hour = hour % 12 + (date.afternoon ? 12 : 0);
        }
        moment.clock += hour * HOUR + number(time[3]) * MINUTE + number(time[4]);
        moment.has_time = true;
        moment.has_zone = zone.has_zone;
        moment.offset = zone.offset;
    }
    return moment;
}

int moment_compare(Moment left, Moment right) {
    gint64 difference = left.clock - right.clock;
    if (left.has_zone && right.has_zone) {
        difference -= left.offset - right.offset;
    }
    return (difference > 0) - (difference < 0);
}
