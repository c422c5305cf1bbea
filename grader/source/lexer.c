#include "source/lexer.h"

#include "base/files.h"

#include <string.h>

/* What an open bracket is, where its own character does not tell. */
enum { HEAD = 'h' }; // the "(" of `if (`, after whose partner an operand may follow

typedef struct {
    const char *at;
    int line;
    Language language;
    Token previous;     // the latest that is code
    bool after_operand; // so a slash divides
    bool on_new_line;
    GString *brackets; // those that are open
    GString *branches; // for each open #if of C, whether it is known to be taken: '1' or '?'
    GArray *tokens;
} Lexer;

Language language_of(const char *path) {
    bool is_c = has_extension(path, ".c") || has_extension(path, ".h");
    return is_c ? LANGUAGE_C : LANGUAGE_JAVASCRIPT;
}

static char top_of(const GString *stack) {
    return stack->str[MAX(stack->len, 1) - 1];
}

static char pop(GString *stack) {
    char top = top_of(stack);
    g_string_truncate(stack, MAX(stack->len, 1) - 1);
    return top;
}

/* Lengths */

static size_t space_length(const char *at) {
    if (!(*at & 0x80)) {
        return g_ascii_isspace(*at) || *at == '\v';
    }
    gunichar character = g_utf8_get_char_validated(at, -1);
    bool is_space = g_unichar_isspace(character) || character == 0xFEFF;
    return is_space ? (size_t)(g_utf8_next_char(at) - at) : 0;
}

/* Of one byte, or of a backslash with the byte or line break that it escapes. */
static size_t escaped_length(const char *at) {
    if (*at != '\\' || !at[1]) {
        return 1;
    }
    return g_str_has_prefix(at + 1, "\r\n") ? 3 : 2;
}

static size_t comment_length(const char *text, Language language) {
    if (text[1] == '*') {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    size_t length = strcspn(text, "\r\n");
    while (language == LANGUAGE_C && text[length] && text[length - 1] == '\\') { // it goes on
        length += escaped_length(text + length - 1) - 1;
        length += strcspn(text + length, "\r\n");
    }
    return length;
}

static size_t word_length(const char *text) {
    const char *end = text;
    while (g_ascii_isalnum(*end) || (*end && strchr("_$#\\", *end)) ||
           (*end & 0x80 && !space_length(end))) {
        end++;
    }
    return (size_t)(end - text);
}

static size_t number_length(const char *text) {
    const char *exponents = g_ascii_strncasecmp(text, "0x", 2) == 0 ? "pP" : "eE";
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_' ||
           (text[length] == '.' && !memchr(text, '.', length)) ||
           ((text[length] == '+' || text[length] == '-') && strchr(exponents, text[length - 1]))) {
        length++;
    }
    return length;
}

/* Of a string or a regular expression, without its flags. A stray quote spoils only its line. */
static size_t quoted_length(const char *text) {
    bool in_class = false;
    size_t length = 1;
    while (!strchr("\r\n", text[length]) && (in_class || text[length] != text[0])) {
        if (text[0] == '/' && strchr("[]", text[length])) {
            in_class = text[length] == '[';
        }
        length += escaped_length(text + length);
    }
    return length + (text[length] == text[0]);
}

static size_t template_length(const char *text) {
    size_t length = 0;
    while (text[length] && text[length] != '`' && !g_str_has_prefix(text + length, "${")) {
        length += escaped_length(text + length);
    }
    return length;
}

static size_t mark_length(const char *text, Language language) {
    static const char *const LONG[] = {
        ">>>=", "...", "===", "!==", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "?\?=",
        "=>",   "==",  "!=",  "<=",  ">=",  "&&",  "||",  "??",  "?.",  "++",  "--",
        "+=",   "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "<<",  ">>",  "**"};
    if (g_str_has_prefix(text, "?.") && g_ascii_isdigit(text[2])) {
        return 1;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(LONG); i++) {
        if (text[0] == LONG[i][0] && g_str_has_prefix(text, LONG[i])) {
            return strlen(LONG[i]);
        }
    }
    return language == LANGUAGE_C && g_str_has_prefix(text, "->") ? 2 : 1;
}

static size_t measure(const Lexer *lexer, TokenKind *kind) {
    const char *at = lexer->at;
    bool is_javascript = lexer->language == LANGUAGE_JAVASCRIPT;
    if (top_of(lexer->brackets) == '`') {
        size_t length = template_length(at);
        *kind = length > 0 ? TOKEN_TEMPLATE : TOKEN_MARK;
        return length > 0 ? length : strlen(*at == '`' ? "`" : "${");
    }
    if (g_str_has_prefix(at, "//") || g_str_has_prefix(at, "/*")) {
        *kind = TOKEN_COMMENT;
        return comment_length(at, lexer->language);
    }
    if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]))) {
        *kind = TOKEN_NUMBER;
        return number_length(at);
    }
    size_t word = word_length(at);
    if (word > 0) {
        *kind = TOKEN_WORD;
        return word;
    }
    if (*at == '\'' || *at == '"') {
        *kind = TOKEN_STRING;
        return quoted_length(at);
    }
    if (*at == '/' && is_javascript && !lexer->after_operand) {
        *kind = TOKEN_REGEX;
        size_t length = quoted_length(at);
        return length + word_length(at + length);
    }
    *kind = TOKEN_MARK;
    return mark_length(at, lexer->language);
}

/* Reading */

static void advance(Lexer *lexer, size_t count) {
    for (; count > 0; count--) {
        bool breaks = *lexer->at++ == '\n';
        lexer->line += breaks;
        lexer->on_new_line |= breaks;
    }
}

/* Keeps the stack of brackets, and returns whether the mark ends an operand. */
static bool note_mark(Lexer *lexer, const Token *mark) {
    bool in_template = top_of(lexer->brackets) == '`';
    if (token_is_any(mark, in_template ? "`" : ") ] }")) {
        return strchr("([`", pop(lexer->brackets));
    }
    if (token_is(mark, "(") && token_is_any(&lexer->previous, "if for while with")) {
        g_string_append_c(lexer->brackets, HEAD);
    } else if (token_is_any(mark, lexer->language == LANGUAGE_C ? "( [ {" : "( [ { ${ `")) {
        g_string_append_c(lexer->brackets, mark->text[0]);
    }
    return token_is_any(mark, "++ --");
}

static void add(Lexer *lexer, TokenKind kind, size_t length) {
    Token token = {
        .kind = kind,
        .text = lexer->at,
        .length = (int)length,
        .line = lexer->line,
        .starts_line = lexer->on_new_line,
        .is_member = kind == TOKEN_WORD && token_is_any(&lexer->previous, ". ?. ->"),
    };
    g_array_append_val(lexer->tokens, token);
    advance(lexer, length);
    if (kind != TOKEN_COMMENT && kind != TOKEN_DISABLED) {
        lexer->after_operand =
            kind == TOKEN_MARK ? note_mark(lexer, &token) : !token_takes_operand(&token);
        lexer->previous = token;
        lexer->on_new_line = false;
    }
}

static void read_one(Lexer *lexer) {
    size_t space = top_of(lexer->brackets) == '`' ? 0 : space_length(lexer->at);
    if (space > 0) {
        advance(lexer, space);
        return;
    }
    TokenKind kind;
    size_t length = measure(lexer, &kind);
    add(lexer, kind, length);
}

/* The conditionals of C */

static bool at_directive(const Lexer *lexer) {
    return lexer->language == LANGUAGE_C && lexer->on_new_line && *lexer->at == '#';
}

/* Reads a directive's line, and returns its code without spaces or brackets: "#if0". */
static char *read_directive(Lexer *lexer) {
    GString *code = g_string_new(NULL);
    guint first = lexer->tokens->len;
    while (*lexer->at && *lexer->at != '\n') {
        read_one(lexer);
    }
    for (guint i = first; i < lexer->tokens->len; i++) {
        const Token *token = &g_array_index(lexer->tokens, Token, i);
        if (token->kind != TOKEN_COMMENT && !token_is_any(token, "( )")) {
            g_string_append_len(code, token->text, token->length);
        }
    }
    return g_string_free(code, false);
}

/* Makes one token of all up to the next directive of the same conditional. */
static void read_disabled(Lexer *lexer) {
    Lexer ahead = *lexer;
    guint count = lexer->tokens->len;
    const char *end = NULL;
    for (int depth = 0; depth >= 0 && *(end = ahead.at);) {
        if (!at_directive(&ahead)) {
            read_one(&ahead);
            continue;
        }
        g_autofree char *directive = read_directive(&ahead);
        depth += g_str_has_prefix(directive, "#if");
        depth -= g_str_has_prefix(directive, "#endif") ||
                 (depth == 0 && g_str_has_prefix(directive, "#el"));
    }
    g_array_set_size(lexer->tokens, count);
    if (end > lexer->at) {
        add(lexer, TOKEN_DISABLED, (size_t)(end - lexer->at));
    }
}

static void follow_directive(Lexer *lexer) {
    static const char *const FALSE_ONES[] = {"#if0", "#iffalse", "#elif0", "#eliffalse", NULL};
    g_autofree char *directive = read_directive(lexer);
    if (g_str_has_prefix(directive, "#if")) {
        g_string_append_c(lexer->branches, g_str_equal(directive, "#if1") ? '1' : '?');
    } else if (g_str_has_prefix(directive, "#endif")) {
        pop(lexer->branches);
    }
    if (g_strv_contains(FALSE_ONES, directive) ||
        (g_str_has_prefix(directive, "#el") && top_of(lexer->branches) == '1')) {
        read_disabled(lexer);
    }
}

GArray *lex(const char *source, Language language) {
    g_autoptr(GString) brackets = g_string_new(NULL);
    g_autoptr(GString) branches = g_string_new(NULL);
    Lexer lexer = {
        .at = source,
        .line = 1,
        .language = language,
        .on_new_line = true,
        .brackets = brackets,
        .branches = branches,
        .tokens = g_array_new(false, false, sizeof(Token)),
    };
    if (g_str_has_prefix(source, "#!")) {
        add(&lexer, TOKEN_WORD, strcspn(source, "\r\n"));
    }
    while (*lexer.at) {
        (at_directive(&lexer) ? follow_directive : read_one)(&lexer);
    }
    return lexer.tokens;
}
