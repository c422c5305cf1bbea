/* Regular expressions that are compiled when first used, and kept. Write them so that they cannot
 * backtrack far: a line may be 1 MiB long. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *source;
    GRegexCompileFlags flags;
    GRegex *compiled;
} Pattern;

/* Initialisers for a static Pattern. The first is for valid UTF-8, and ignores letter case. */
#define TEXT_PATTERN(source) \
    { source, G_REGEX_CASELESS, NULL }
#define BYTE_PATTERN(source) \
    { source, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, NULL }

/* Byte offsets into a text. */
typedef struct {
    int start, end;
} Span;

bool pattern_matches(Pattern *pattern, const char *text);
/* The match and then every group, "" for one that took no part; NULL if there is no match. The
 * caller frees them with g_strfreev. */
char **pattern_groups(Pattern *pattern, const char *text);
/* What follows the first match in `text`; NULL if there is none. */
const char *pattern_skip(Pattern *pattern, const char *text);
/* The first `most` matches, as an array of Span. The caller unrefs it. */
GArray *pattern_spans(Pattern *pattern, const char *text, guint most);

static inline Span span_at(const GArray *spans, guint index) {
    return g_array_index(spans, Span, index);
}

/* That part of `text`, trimmed. The caller frees it. */
char *text_between(const char *text, int start, int end);
