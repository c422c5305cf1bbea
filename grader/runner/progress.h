/* A progress bar on standard error, if that is a terminal and the work takes a moment. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *label; // borrowed; NULL for no bar
    size_t total;
    gint64 began;
    bool shown;
} Progress;

Progress progress_begin(const char *label, size_t total);
void progress_show(Progress *progress, size_t done);
void progress_end(Progress *progress);
