/* JavaScript source as tokens with matched brackets: enough to find where a construct ends. It
 * judges nothing; the engine reports syntax errors. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_EDGE, TOKEN_WORD, TOKEN_NUMBER, TOKEN_LITERAL, TOKEN_MARK } TokenKind;

/* A template is a pair of "`" brackets around its "${" and "}" pairs; its text is no token. */
typedef struct Token {
    TokenKind kind;
    const char *text; // in the source
    int length, line;
    bool starts_line;
    bool is_member;        // a word after a dot, so no keyword
    struct Token *partner; // the other bracket of a pair
} Token;

/* The tokens between two edges, for g_free. NULL if the brackets do not match. */
Token *tokens_read(const char *source);

bool token_is(const Token *token, const char *text);
/* `texts` are separated by spaces. */
bool token_is_any(const Token *token, const char *texts);
/* The token that follows, past the closing bracket if this opens one. An edge stays. */
const Token *token_skip(const Token *token);
/* Whether an operator may follow, as against an operand. */
bool token_ends_operand(const Token *token);

/* The last token of what begins at `first`, or NULL if that is not clear. */
const Token *statement_end(const Token *first);
const Token *expression_end(const Token *first); // up to a comma
const Token *unary_expression_end(const Token *first);
