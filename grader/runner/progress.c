#include "runner/progress.h"

#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 30, QUIET_US = 200000 };

Progress progress_begin(const char *label, size_t total) {
    bool wanted = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Progress){wanted ? label : NULL, total, g_get_monotonic_time(), false};
}

void progress_show(Progress *progress, size_t done) {
    if (!progress->label || g_get_monotonic_time() - progress->began < QUIET_US) {
        return;
    }
    g_autoptr(GString) bar = g_string_new(NULL);
    for (size_t i = 0; i < WIDTH; i++) {
        g_string_append(bar, i < WIDTH * done / progress->total ? "█" : "░");
    }
    fprintf(stderr, "\r%s %s %zu of %zu", progress->label, bar->str, done, progress->total);
    progress->shown = true;
}

void progress_end(Progress *progress) {
    if (progress->shown) {
        fputs("\r\033[K", stderr);
    }
}
