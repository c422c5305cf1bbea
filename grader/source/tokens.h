/* A source's code as tokens with matched brackets: enough to find where a construct ends. */
#pragma once

#include "source/lexer.h"

/* The tokens between two edges, for g_free; NULL if the brackets do not match. Comments and
 * disabled lines are left out. So is the text of a template, which is a pair of "`" brackets around
 * its "${" and "}" pairs. */
Token *tokens_read(const char *source, Language language);

/* The token that follows, past the closing bracket if this opens one. An edge stays. */
const Token *token_skip(const Token *token);
/* Whether an operator may follow, as against an operand. */
bool token_ends_operand(const Token *token);

/* The last token of what begins at `first`, or NULL if that is not clear. */
const Token *statement_end(const Token *first);
const Token *expression_end(const Token *first); // up to a comma
const Token *unary_expression_end(const Token *first);
