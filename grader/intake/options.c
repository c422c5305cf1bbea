#include "intake/options.h"

void intake_options_clear(IntakeOptions *options) {
    g_free(options->student);
    g_free(options->submitter);
    g_free(options->paper_column);
    g_free(options->encoding);
    g_free(options->student_column);
    g_free(options->time_column);
    g_strfreev(options->columns);
    g_free(options->due);
    g_free(options->date_order);
    g_free(options->roster_column);
    g_free(options->absent_mark);
    *options = (IntakeOptions){0};
}

const IntakeOptions *intake_options_or_defaults(const IntakeOptions *options) {
    static const IntakeOptions DEFAULTS = {0};
    return options ? options : &DEFAULTS;
}
