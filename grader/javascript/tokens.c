#include "javascript/tokens.h"

#include <string.h>

bool token_is(const Token *token, const char *text) {
    return !token->is_member && strlen(text) == (size_t)token->length &&
           strncmp(token->text, text, (size_t)token->length) == 0;
}

bool token_is_any(const Token *token, const char *texts) {
    while (*texts && !token->is_member) {
        size_t length = strcspn(texts, " ");
        if (length == (size_t)token->length && strncmp(token->text, texts, length) == 0) {
            return true;
        }
        texts += length + (texts[length] == ' ');
    }
    return false;
}

const Token *token_skip(const Token *token) {
    if (token->kind == TOKEN_EDGE) {
        return token;
    }
    return (token->partner && token->partner > token ? token->partner : token) + 1;
}

bool token_ends_operand(const Token *token) {
    switch (token->kind) {
    case TOKEN_WORD:
        return !token_is_any(token, "await case delete do else in instanceof new of return throw "
                                    "typeof void yield");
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

typedef struct {
    const char *at;
    int line;
    Token *last;
    Token *open; // the innermost open bracket; until it closes, its partner is the next one out
} Scanner;

static void advance(Scanner *scanner, size_t count) {
    for (; count > 0 && *scanner->at; count--) {
        scanner->line += *scanner->at++ == '\n';
    }
}

static void skip_template_text(Scanner *scanner) {
    while (*scanner->at && *scanner->at != '`' && !g_str_has_prefix(scanner->at, "${")) {
        advance(scanner, *scanner->at == '\\' ? 2 : 1);
    }
}

static bool is_space(const char *at) {
    return g_unichar_isspace(g_utf8_get_char(at)) || *at == '\v' || g_utf8_get_char(at) == 0xFEFF;
}

static void skip_space(Scanner *scanner) {
    for (;;) {
        const char *at = scanner->at;
        if (at[0] == '/' && at[1] == '/') {
            advance(scanner, strcspn(at, "\r\n"));
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            advance(scanner, end ? (size_t)(end + 2 - at) : strlen(at));
        } else if (is_space(at)) {
            advance(scanner, (size_t)(g_utf8_next_char(at) - at));
        } else {
            return;
        }
    }
}

static size_t word_length(const char *text) {
    const char *end = text;
    while (g_ascii_isalnum(*end) || (*end && strchr("_$#\\", *end)) ||
           (*end & 0x80 && !is_space(end))) {
        end = g_utf8_next_char(end);
    }
    return (size_t)(end - text);
}

static size_t number_length(const char *text) {
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_' ||
           (text[length] == '.' && !memchr(text, '.', length))) {
        length++;
    }
    return length;
}

/* Of a string or a regular expression, without its flags. */
static size_t quoted_length(const char *text) {
    bool in_class = false;
    size_t length = 1;
    for (; text[length] && (in_class || text[length] != text[0]); length++) {
        if (text[length] == '\\' && text[length + 1]) {
            length++;
        } else if (text[0] == '/' && strchr("[]", text[length])) {
            in_class = text[length] == '[';
        }
    }
    return length + (text[length] != '\0');
}

static size_t mark_length(const char *text) {
    static const char *const LONG[] = {"...", "?.", "??", "++", "--", "+=", "-=", "<=", ">=", "=>"};
    for (size_t i = 0; i < G_N_ELEMENTS(LONG); i++) {
        if (strncmp(text, LONG[i], strlen(LONG[i])) == 0) {
            return strlen(LONG[i]);
        }
    }
    return 1;
}

static size_t measure(const char *at, const Token *previous, TokenKind *kind) {
    if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]))) {
        *kind = TOKEN_NUMBER;
        return number_length(at);
    }
    if (word_length(at) > 0) {
        *kind = TOKEN_WORD;
        return word_length(at);
    }
    if (strchr("'\"", *at) || (*at == '/' && !token_ends_operand(previous))) {
        *kind = TOKEN_LITERAL;
        size_t length = quoted_length(at);
        return length + (*at == '/' ? word_length(at + length) : 0);
    }
    *kind = TOKEN_MARK;
    return mark_length(at);
}

/* Returns false for a closing bracket that has no opening one. */
static bool match_bracket(Scanner *scanner, Token *token, bool in_template) {
    if (token_is_any(token, in_template ? "`" : ") ] }")) {
        Token *open = scanner->open;
        if (!open) {
            return false;
        }
        scanner->open = open->partner;
        open->partner = token;
        token->partner = open;
    } else if (token_is_any(token, "( [ { ${ `")) {
        token->partner = scanner->open;
        scanner->open = token;
    }
    return true;
}

static bool read_all(Scanner *scanner) {
    for (;;) {
        int line = scanner->line;
        bool in_template = scanner->open && token_is(scanner->open, "`");
        (in_template ? skip_template_text : skip_space)(scanner);
        const Token *previous = scanner->last;
        Token *token = ++scanner->last;
        *token = (Token){.text = scanner->at, .line = scanner->line};
        token->starts_line = scanner->line > line;
        if (!*scanner->at) {
            return !scanner->open;
        }
        token->kind = TOKEN_MARK;
        size_t length = in_template ? strlen(*scanner->at == '`' ? "`" : "${")
                                    : measure(scanner->at, previous, &token->kind);
        token->length = (int)length;
        token->is_member = token->kind == TOKEN_WORD && token_is_any(previous, ". ?.");
        advance(scanner, length);
        if (!match_bracket(scanner, token, in_template)) {
            return false;
        }
    }
}

Token *tokens_read(const char *source) {
    Token *tokens = g_new(Token, strlen(source) + 2); // at worst, a token to each byte
    tokens[0] = (Token){.text = source};
    if (!read_all(&(Scanner){.at = source, .line = 1, .last = tokens})) {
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
    bool must_begin =
        token->kind == TOKEN_MARK
            ? token_is_any(token, "{ ++ -- ~") || (token_is(token, "!") && token->text[1] != '=')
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
