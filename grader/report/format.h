/* A format is one file, and one row in format.c. It is given the students one at a time, in order
 * of id, and writes as it goes. It does its own escaping. */
#pragma once

#include "report/report.h"

typedef struct {
    const char *name; // for --format
    const char *file; // its main file

    /* Returns the format's state, which the other functions are given. `report` outlives it. */
    void *(*begin)(const Report *report);
    /* May be NULL. */
    void (*student)(void *state, const Student *student);
    /* Not called after a failure or an interrupt. May be NULL. */
    void (*end)(void *state);
    /* Called once the files are in place, for what goes elsewhere. May be NULL. */
    bool (*publish)(void *state, GError **error);
    /* May be NULL. */
    void (*free)(void *state);
} Format;

extern const Format CSV_FORMAT, GITHUB_FORMAT, GRADESCOPE_FORMAT, HTML_FORMAT, JSON_FORMAT,
    JUNIT_FORMAT, MOODLE_FORMAT;
/* These have no name: they are written when there is a need. */
extern const Format CHANGES_FORMAT, REVIEW_FORMAT, ROSTER_FORMAT;
/* These write to the terminal alone. */
extern const Format CLASS_SUMMARY_FORMAT, STUDENT_SUMMARY_FORMAT, WARNINGS_FORMAT;

/* A `begin` for a format whose only state is the report. */
void *format_keep_report(const Report *report);

/* The index-th format that has a file; NULL past the last. */
const Format *format_at(size_t index);

/* The JSON format, and those in a comma-separated `list`, which may be NULL. Of const Format; the
 * caller unrefs it. */
GPtrArray *formats_named(const char *list, GError **error);
