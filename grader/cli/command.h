/* What the commands share. Each command is one file, and one row in cli.c. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    STATUS_DONE = 0,
    STATUS_FOUND_PROBLEM = 1, // the job was done, and something needs attention
    STATUS_FAILED = 2,        // the job could not be done
} Status;

typedef struct {
    const char *operands; // as in the usage line: "EXERCISE [PREDICTION]"
    int min_operands, max_operands;
    const char *summary;     // shown above the options in --help
    const char *description; // shown below them, with examples; may be NULL
    const GOptionEntry *options;
} Usage;

/* A row for the options of a command that writes for students. */
// clang-format off
#define LOCALE_ENTRY                                                      \
    {"locale", 0, 0, G_OPTION_ARG_CALLBACK, (void *)command_choose_locale, \
     "The students' language, such as vi (default: en)", "LANG"}
// clang-format on
gboolean command_choose_locale(const char *option, const char *name, void *data, GError **error);

/* Parses `argv`, whose first element is the command's name, and leaves the operands in
 * (*argv)[1...]. Answers --help and exits. Reports a bad command line and returns false. */
bool command_parse(const Usage *usage, int *argc, char ***argv);

/* Reads the value of `option`, such as "--runs", in decimal. NULL `text` leaves *number as it is.
 */
bool command_number(const char *option, const char *text, int least, int most, int *number,
                    GError **error);

/* Reports `error`, which stays the caller's, and returns STATUS_FAILED. */
Status command_fail(const GError *error);

/* The program's exit status: `status`, unless some of standard output was lost. */
Status command_finish(Status status);
