/* What one token is. */
#include "source/lexer.h"

#include <string.h>

static bool has_spelling(const Token *token) {
    return !token->is_member && token->kind != TOKEN_TEMPLATE;
}

/* Where `text` goes on after the token's spelling; NULL if it does not begin with that. The lexer
 * asks many times for each token, and most texts differ in the first byte. */
static const char *after_spelling(const Token *token, const char *text) {
    for (int i = 0; i < token->length; i++) {
        if (text[i] != token->text[i]) {
            return NULL;
        }
    }
    return text + token->length;
}

bool token_is(const Token *token, const char *text) {
    const char *rest = has_spelling(token) ? after_spelling(token, text) : NULL;
    return rest && !*rest;
}

bool token_is_any(const Token *token, const char *texts) {
    while (*texts && has_spelling(token)) {
        const char *end = texts;
        while (*end && *end != ' ') {
            end++;
        }
        if (end - texts == token->length && after_spelling(token, texts)) {
            return true;
        }
        texts = end + (*end == ' ');
    }
    return false;
}

bool token_takes_operand(const Token *token) {
    return token_is_any(token, "await case delete do else in instanceof new of return throw "
                               "typeof void yield");
}

bool token_is_keyword(const Token *token, Language language) {
    if (token_is_any(token, "break case const continue default do else false for if return static "
                            "switch true void while")) {
        return true;
    }
    if (language == LANGUAGE_C) {
        return token->text[0] == '#' ||
               token_is_any(token, "NULL bool char double enum extern float goto inline int long "
                                   "short signed sizeof struct typedef union unsigned volatile");
    }
    return token_takes_operand(token) ||
           token_is_any(token, "async catch class debugger export extends finally function import "
                               "let null super this try undefined var with");
}

/* Values */

static gunichar read_digits(const char **at, const char *end, int base, int most) {
    gunichar value = 0;
    for (; most > 0 && *at < end; most--, ++*at) {
        int digit = g_ascii_xdigit_value(**at);
        if (digit < 0 || digit >= base) {
            break;
        }
        value = value * (gunichar)base + (gunichar)digit;
    }
    return value;
}

/* `at` is just after the "\u". */
static gunichar read_code_point(const char **at, const char *end) {
    if (*at < end && **at == '{') {
        ++*at;
        gunichar value = read_digits(at, end, 16, 8);
        *at += *at < end;
        return value;
    }
    gunichar value = read_digits(at, end, 16, 4);
    if (value >= 0xD800 && value < 0xDC00 && end - *at > 2 && g_str_has_prefix(*at, "\\u")) {
        *at += 2;
        return 0x10000 + (value - 0xD800) * 0x400 + read_digits(at, end, 16, 4) - 0xDC00;
    }
    return value;
}

/* `at` is just after the backslash. Returns where the escape ends. */
static const char *unescape(GString *value, const char *at, const char *end, Language language) {
    static const char LETTERS[] = "bfnrtva", CONTROLS[] = "\b\f\n\r\t\v\a";
    bool is_c = language == LANGUAGE_C;
    char first = *at++;
    if (first == 'u' || (first == 'U' && is_c)) {
        gunichar code = first == 'u' ? read_code_point(&at, end) : read_digits(&at, end, 16, 8);
        g_string_append_unichar(value, g_unichar_validate(code) ? code : 0xFFFD);
    } else if (first == 'x' || (first >= '0' && first <= '7')) {
        at -= first != 'x';
        gunichar code = first == 'x' ? read_digits(&at, end, 16, 2) : read_digits(&at, end, 8, 3);
        if (is_c) {
            g_string_append_c(value, (char)code);
        } else {
            g_string_append_unichar(value, code);
        }
    } else if (first == '\r' || first == '\n') {
        at += first == '\r' && at < end && *at == '\n';
    } else {
        const char *letter = first != 'a' || is_c ? strchr(LETTERS, first) : NULL;
        g_string_append_len(value, letter ? CONTROLS + (letter - LETTERS) : &first, 1);
    }
    return at;
}

char *token_value(const Token *token, Language language) {
    const char *at = token->text;
    const char *end = at + token->length;
    if (token->kind == TOKEN_STRING) {
        end -= token->length > 1 && end[-1] == *at;
        at++;
    }
    g_autoptr(GString) value = g_string_new(NULL);
    while (at < end) {
        if (*at == '\\' && at + 1 < end) {
            at = unescape(value, at + 1, end, language);
        } else {
            at += g_str_has_prefix(at, "\r\n");
            g_string_append_c(value, *at++);
        }
    }
    return g_utf8_make_valid(value->str, (gssize)value->len);
}
