/* A program's tokens, and the changes to be made around them. */
#pragma once

#include "source/tokens.h"

/* What goes around one token. Constructs are met from the outside in, so text before a token is
 * appended and text after it is prepended. */
typedef struct {
    char *before, *after;
    bool dropped;
} Edit;

typedef struct {
    const char *path;
    const Token *tokens;
    Edit *edits;
} Draft;

Edit *edit_of(Draft *draft, const Token *token);
void put_before(Draft *draft, const Token *token, const char *format, ...) G_GNUC_PRINTF(3, 4);
void put_after(Draft *draft, const Token *token, const char *text);

/* The changed text, in the run's heap. Frees the texts of the edits. */
char *draft_finish(const Draft *draft);
