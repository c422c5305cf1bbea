#include "source/tokens.h"

#include <string.h>

const Token *token_skip(const Token *token) {
    if (token->kind == TOKEN_EDGE) {
        return token;
    }
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

bool token_ends_operand(const Token *token) {
    switch (token->kind) {
    case TOKEN_WORD:
        return !token_takes_operand(token);
    case TOKEN_MARK:
        if (token_is(token, ")")) {
            return !token_is_any(token->partner - 1, "if for while with");
        }
        return token_is_any(token, "] ++ --") || (token_is(token, "`") && token->partner < token);
    default:
        return token->kind != TOKEN_EDGE;
    }
}

/* Reading */

static bool match_brackets(Token *tokens) {
    Token *open = NULL; // the innermost; until it closes, its partner is the next one out
    for (Token *token = tokens + 1; token->kind != TOKEN_EDGE; token++) {
        if (token_is_any(token, open && token_is(open, "`") ? "`" : ") ] }")) {
            if (!open) {
                return false;
            }
            token->partner = open;
            open = open->partner;
            token->partner->partner = token;
        } else if (token_is_any(token, "( [ { ${ `")) {
            token->partner = open;
            open = token;
        }
    }
    return !open;
}

Token *tokens_read(const char *source, Language language) {
    g_autoptr(GArray) all = lex(source, language);
    Token *tokens = g_new(Token, all->len + 2);
    Token *last = tokens;
    *last = (Token){.text = source};
    for (guint i = 0; i < all->len; i++) {
        Token token = g_array_index(all, Token, i);
        if (token.kind != TOKEN_COMMENT && token.kind != TOKEN_DISABLED &&
            token.kind != TOKEN_TEMPLATE) {
            *++last = token;
        }
    }
    last[1] = (Token){.text = strchr(source, '\0'), .line = last->line};
    if (!match_brackets(tokens)) {
        g_clear_pointer(&tokens, g_free);
    }
    return tokens;
}

/* Extents */

static bool closes(const Token *token) {
    return token->kind == TOKEN_EDGE || (token->partner && token->partner < token);
}

/* Whether a semicolon is understood before this token. */
static bool follows_implied_semicolon(const Token *token) {
    const Token *previous = token - 1;
    bool may_end = token_ends_operand(previous) || token_is_any(previous, "} return");
    bool must_begin = token->kind == TOKEN_MARK ? token_is_any(token, "{ ++ -- ~ !")
                                                : !token_is_any(token, "in instanceof");
    return token->starts_line && may_end && must_begin;
}

static const Token *try_end(const Token *first) {
    const Token *next = token_skip(first + 1);
    while (token_is_any(next, "catch finally")) {
        next = token_skip(token_is(next + 1, "(") ? token_skip(next + 1) : next + 1);
    }
    return next - 1;
}

const Token *statement_end(const Token *first) {
    if (closes(first) || token_is(first, "do") || token_is(first + 1, ":")) {
        return NULL;
    }
    if (token_is(first, "{")) {
        return first->partner;
    }
    if (token_is(first, "try")) {
        return try_end(first);
    }
    if (token_is_any(first, "if for while switch with")) {
        const Token *head = first + (token_is(first + 1, "await") ? 2 : 1);
        const Token *last = statement_end(token_skip(head));
        bool has_else = last && token_is(first, "if") && token_is(last + 1, "else");
        return has_else ? statement_end(last + 2) : last;
    }
    const Token *next = first;
    while (!token_is(next, ";")) {
        next = token_skip(next);
        if (closes(next) || (!token_is(next, ";") && follows_implied_semicolon(next))) {
            return next - 1;
        }
    }
    return next;
}

const Token *expression_end(const Token *first) {
    if (closes(first)) {
        return NULL;
    }
    int conditions = 0; // whose colon is still to come
    const Token *next = token_skip(first);
    for (; !closes(next) && !token_is_any(next, ", ;") && !follows_implied_semicolon(next);
         next = token_skip(next)) {
        conditions += token_is(next, "?") - token_is(next, ":");
        if (conditions < 0) {
            break;
        }
    }
    return next - 1;
}

const Token *unary_expression_end(const Token *first) {
    while (token_is_any(first, "await new typeof void ! ~ + -")) {
        first++;
    }
    bool is_operand = first->kind != TOKEN_MARK || token_is_any(first, "( [ { `");
    if (closes(first) || !is_operand || token_is_any(first, "async class delete function")) {
        return NULL;
    }
    const Token *next = token_skip(first);
    while (!closes(next) && (next->is_member || token_is_any(next, ". ?. ( [ `"))) {
        next = token_skip(next);
    }
    return token_is_any(next, "++ -- {") ? NULL : next - 1;
}
