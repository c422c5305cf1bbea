/* The command-line options of intake. */
#pragma once

#include <glib.h>

/* Each is as typed, or NULL, and is checked where it is used. Owns its fields. */
typedef struct {
    char *encoding;       // of spreadsheets
    char *student_column; // a heading or a column's letter
    char *time_column;    // likewise
    char *paper_column;   // likewise
    char **columns;       // each "HEADING=EXERCISE"
    char *due;
    char *date_order;    // "dmy" or "mdy"
    char *roster_column; // the roster's column that takes the mark
    char *absent_mark;   // what the roster gets for a student with no work
    char *student;       // whose the one submission is
    char *submitter;     // or Gradescope's file that says so
} IntakeOptions;

void intake_options_clear(IntakeOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(IntakeOptions, intake_options_clear)

/* `options`, or none at all if it is NULL. */
const IntakeOptions *intake_options_or_defaults(const IntakeOptions *options);

/* Rows for a command's table of GOptionEntry; `options` is an IntakeOptions. */
// clang-format off
#define INTAKE_OPTION_ENTRIES(options)                                                            \
    {"student", 0, 0, G_OPTION_ARG_FILENAME, &(options).student,                                  \
     "With --submission: whose it is (default: the folder's name)", "ID"},                        \
    {"submitter", 0, 0, G_OPTION_ARG_FILENAME, &(options).submitter,                              \
     "Or Gradescope's submission_metadata.json, which says so", "FILE"},                          \
    {"student-column", 0, 0, G_OPTION_ARG_FILENAME, &(options).student_column,                    \
     "The response sheet's column that says whose row it is", "COLUMN"},                          \
    {"column", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(options).columns,                             \
     "Read a column as the answers to an exercise (repeatable)", "COLUMN=EXERCISE"},              \
    {"time-column", 0, 0, G_OPTION_ARG_FILENAME, &(options).time_column,                          \
     "The response sheet's column that says when a row was handed in", "COLUMN"},                 \
    {"paper-column", 0, 0, G_OPTION_ARG_FILENAME, &(options).paper_column,                        \
     "The response sheet's column that names each row's paper", "COLUMN"},                        \
    {"date-order", 0, 0, G_OPTION_ARG_FILENAME, &(options).date_order,                            \
     "Whether the day or the month comes first in a sheet's dates", "dmy|mdy"},                   \
    {"due", 0, 0, G_OPTION_ARG_FILENAME, &(options).due,                                          \
     "Mark work as late after this time, such as \"2026-03-01 23:59\"", "TIME"},                  \
    {"roster-column", 0, 0, G_OPTION_ARG_FILENAME, &(options).roster_column,                      \
     "The roster's column that takes the mark", "COLUMN"},                                        \
    {"absent-mark", 0, 0, G_OPTION_ARG_FILENAME, &(options).absent_mark,                          \
     "Give this mark, such as 0, to those who handed in nothing", "MARK"},                        \
    {"encoding", 0, 0, G_OPTION_ARG_FILENAME, &(options).encoding,                                \
     "The encoding of spreadsheets that are not UTF-8, such as windows-1252", "NAME"}
// clang-format on
