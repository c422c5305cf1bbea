#include "base/pattern.h"

#include <string.h>

static const GRegex *compiled(Pattern *pattern) {
    if (g_once_init_enter(&pattern->compiled)) {
        GError *error = NULL;
        GRegex *regex = g_regex_new(pattern->source, pattern->flags, 0, &error);
        g_assert_no_error(error);
        g_once_init_leave(&pattern->compiled, regex);
    }
    return pattern->compiled;
}

bool pattern_matches(Pattern *pattern, const char *text) {
    return pattern_skip(pattern, text);
}

char **pattern_groups(Pattern *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(compiled(pattern), text, 0, &match)) {
        return NULL;
    }
    int groups = g_regex_get_capture_count(pattern->compiled);
    char **parts = g_new0(char *, (gsize)groups + 2);
    for (int i = 0; i <= groups; i++) {
        char *part = g_match_info_fetch(match, i);
        parts[i] = part ? part : g_strdup("");
    }
    return parts;
}

const char *pattern_skip(Pattern *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    bool found = g_regex_match(compiled(pattern), text, 0, &match) &&
                 g_match_info_fetch_pos(match, 0, NULL, &end);
    return found ? text + end : NULL;
}

/* The first match from `start` on. Each search checks the UTF-8 of all the text that is left, which
 * over many matches would take quadratic time. So it is shown only as much as it needs. */
static bool find_from(Pattern *pattern, const char *text, int length, int start, Span *span) {
    enum { FIRST_WINDOW = 128, LOOKAHEAD = 16 };
    for (int window = FIRST_WINDOW;; window *= 2) {
        int end = MIN(start + window, length);
        if (end < length) {
            end = (int)(g_utf8_prev_char(text + end) - text);
        }
        g_autoptr(GMatchInfo) match = NULL;
        bool found = g_regex_match_full(compiled(pattern), text, end, start, 0, &match, NULL) &&
                     g_match_info_fetch_pos(match, 0, &span->start, &span->end);
        if (end == length || (found && span->end + LOOKAHEAD < end)) {
            return found;
        }
    }
}

GArray *pattern_spans(Pattern *pattern, const char *text, guint most) {
    GArray *spans = g_array_new(false, false, sizeof(Span));
    int length = (int)strlen(text);
    Span span;
    for (int start = 0;
         start < length && spans->len < most && find_from(pattern, text, length, start, &span);) {
        g_array_append_val(spans, span);
        start = span.end > span.start ? span.end : (int)(g_utf8_next_char(text + span.end) - text);
    }
    return spans;
}

char *text_between(const char *text, int start, int end) {
    return g_strstrip(g_strndup(text + start, (gsize)(end - start)));
}
