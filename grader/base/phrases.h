/* A pool for the pieces of text from which messages are put together. The pool owns every result,
 * so that one piece can be passed straight into the next. */
#pragma once

#include <glib.h>

typedef GStringChunk Phrases;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Phrases, g_string_chunk_free)

Phrases *phrases_new(void);
const char *phrase(Phrases *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The text in backticks, cut short if it is long. */
const char *quoted(Phrases *pool, const char *text);
