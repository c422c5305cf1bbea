#include "source/comments.h"

#include <string.h>

static void trim_line(GString *out) {
    while (out->len > 0 && strchr(" \t", out->str[out->len - 1])) {
        g_string_truncate(out, out->len - 1);
    }
}

/* Keeps its line breaks, and the gap that it makes. Returns where the source goes on. */
static const char *leave_out(GString *out, const Token *token) {
    const char *at = token->text;
    for (; at < token->text + token->length; at++) {
        if (*at == '\r' || *at == '\n') {
            trim_line(out);
            g_string_append_c(out, *at);
        }
    }
    at += strspn(at, " \t");
    if (strchr("\r\n", *at)) {
        trim_line(out);
    } else if (out->len > 0 && !g_ascii_isspace(out->str[out->len - 1])) {
        g_string_append_c(out, ' ');
    }
    return at;
}

char *without_comments(const char *source, Language language) {
    if (language == LANGUAGE_JAVASCRIPT && !strstr(source, "//") && !strstr(source, "/*")) {
        return g_strdup(source);
    }
    g_autoptr(GArray) tokens = lex(source, language);
    GString *out = g_string_new(NULL);
    const char *at = source;
    for (guint i = 0; i < tokens->len; i++) {
        const Token *token = &g_array_index(tokens, Token, i);
        if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_DISABLED) {
            g_string_append_len(out, at, token->text - at);
            at = leave_out(out, token);
        }
    }
    return g_string_free(g_string_append(out, at), false);
}
