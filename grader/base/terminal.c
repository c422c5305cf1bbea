#include "base/terminal.h"

#include "base/visible.h"

#include <stdbool.h>
#include <unistd.h>

const Palette *terminal_palette(FILE *stream) {
    static const Palette plain = {"", "", "", "", "", "", ""};
    static const Palette coloured = {"\033[1m",  "\033[2m",  "\033[31m", "\033[32m",
                                     "\033[33m", "\033[36m", "\033[0m"};
    const char *no_color = g_getenv("NO_COLOR");
    bool wanted = (!no_color || !*no_color) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return wanted && isatty(fileno(stream)) ? &coloured : &plain;
}

char *terminal_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *inert = g_string_new(NULL);
    bool blank_so_far = true;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        append_visible(inert, character);
        // GitHub Actions obeys "::" at the start of a line, and "##[" anywhere.
        if ((blank_so_far && g_str_has_prefix(at, "::")) || g_str_has_prefix(at, "##[")) {
            g_string_append_c(inert, ' ');
        }
        blank_so_far = blank_so_far && g_unichar_isspace(character);
    }
    return g_string_free(inert, FALSE);
}

char *terminal_cell(const char *text) {
    return g_strdelimit(terminal_text(text), "\t", ' ');
}

void terminal_message(const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const Palette *palette = terminal_palette(stderr);
    fprintf(stderr, "loopgrade: %s%s:%s ", palette->bold, label, palette->reset);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(message), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *inert = terminal_text(*line);
        fprintf(stderr, "%s\n", inert);
    }
}
