#include "key/blanks.h"

#include <glib.h>
#include <string.h>

bool line_has_blank(const char *line) {
    return strstr(line, LINE_BLANK) != NULL;
}

bool line_fits(const char *pattern, const char *line) {
    if (!line_has_blank(pattern)) {
        return g_str_equal(pattern, line);
    }
    g_auto(GStrv) pieces = g_strsplit(pattern, LINE_BLANK, -1);
    if (!g_str_has_prefix(line, g_strchomp(pieces[0]))) {
        return false;
    }
    line += strlen(pieces[0]);
    char **piece = pieces + 1;
    for (; piece[1]; piece++) {
        line = strstr(line, g_strstrip(*piece));
        if (!line) {
            return false;
        }
        line += strlen(*piece);
    }
    return g_str_has_suffix(line, g_strchug(*piece));
}

/* A frame has a place, or says why it has none. Node may also sum up the frames that an error
 * shares with its cause. */
#define PLACE "(?:\\S*(?:[./]|node:)\\S*:\\d+:\\d+|<anonymous>)"
#define FRAME                                                                                \
    "at (?:.*? \\((?:.*?:\\d+:\\d+|<anonymous>|index \\d+|native)\\)|(?:async )?" PLACE ")|" \
    "\\.\\.\\. \\d+ lines matching cause stack trace \\.\\.\\."
#define FRAME_LINE " +(?:" FRAME ")(?=[ ,]|\\r?$)"

char *text_without_frames(const char *text) {
    static GRegex *frames;
    if (!strstr(text, "  at ")) {
        return g_strdup(text);
    }
    if (!frames) {
        frames = g_regex_new("\\r?\\n" FRAME_LINE "|\\A(?:" FRAME_LINE "\\r?\\n?)+",
                             G_REGEX_MULTILINE, 0, NULL);
    }
    char *rest = g_regex_replace_literal(frames, text, -1, 0, "", 0, NULL);
    return rest ? rest : g_strdup(text);
}
