/* The one lexer, for JavaScript and C. It reads any UTF-8 text and judges nothing: the engine or
 * the compiler reports syntax errors. What lies between two lexemes is white space. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { LANGUAGE_JAVASCRIPT, LANGUAGE_C } Language;

typedef enum {
    TOKEN_EDGE, // before the first and after the last; it has no text
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING, // with its quotes; in C also a character constant
    TOKEN_REGEX,
    TOKEN_MARK,     // an operator, a bracket or punctuation, as long as it can be
    TOKEN_TEMPLATE, // the text between the marks "`", "${" and "}" of a template; never empty
    TOKEN_COMMENT,
    TOKEN_DISABLED, // the lines that `#if 0`, or the `#else` of `#if 1`, hides from the compiler
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text; // in the source, so not terminated
    int length, line;
    bool starts_line;      // no code stands before it on its line
    bool is_member;        // a word after a dot, so no keyword
    struct Token *partner; // the other bracket of a pair; only tokens_read() sets it
} Token;

/* C for a name that ends in .c or .h. */
Language language_of(const char *path);

/* Every Token of the source, comments included, without edges. They point into `source`. The
 * caller unrefs the array. */
GArray *lex(const char *source, Language language);

bool token_is(const Token *token, const char *text);
/* `texts` are separated by spaces. */
bool token_is_any(const Token *token, const char *texts);
bool token_is_keyword(const Token *token, Language language);
/* Whether it is a keyword that an operand follows, such as `return`. */
bool token_takes_operand(const Token *token);
/* The text that a string or a piece of a template stands for: no quotes, and escapes undone. A NUL,
 * or what is no character, becomes U+FFFD. The caller frees it. */
char *token_value(const Token *token, Language language);
