#include "javascript/exported_names.h"

#include "source/tokens.h"

#include <string.h>

/* Also after a dot. */
static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_WORD && (size_t)token->length == strlen(word) &&
           g_str_has_prefix(token->text, word);
}

static void add_name(GPtrArray *names, const Token *token) {
    char *name = token->kind == TOKEN_STRING ? token_value(token, LANGUAGE_JAVASCRIPT)
                                             : g_strndup(token->text, (size_t)token->length);
    if (g_str_equal(name, "default") ||
        g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        g_free(name);
    } else {
        g_ptr_array_add(names, name);
    }
}

/* Node reads on only while each value is a bare word. Returns false at a spread require(). */
static bool add_keys(GPtrArray *names, const Token *brace) {
    const Token *last = brace; // of the entry before
    do {
        const Token *key = last + 1;
        if (token_is(key, "...")) {
            if (token_is(key + 1, "require")) {
                return false;
            }
            last = key + 2;
            continue;
        }
        bool has_value = token_is(key + 1, ":");
        bool is_name = key->kind == TOKEN_WORD || (key->kind == TOKEN_STRING && has_value);
        if (!is_name || (has_value && key[2].kind != TOKEN_WORD)) {
            break;
        }
        add_name(names, key);
        last = key + (has_value ? 3 : 1);
    } while (token_is(last, ","));
    return true;
}

/* Returns false if the names cannot be told. */
static bool read_use(GPtrArray *names, const Token *exports) {
    const Token *start = exports->is_member ? exports - 2 : exports;
    const Token *next = exports + 1;
    if (exports->is_member && !token_is(start, "module")) {
        return true;
    }
    if ((token_is(next, ".") && token_is(next + 2, "=")) ||
        (token_is(next, "[") && next[1].kind == TOKEN_STRING && token_is(next + 3, "="))) {
        add_name(names, next + 1);
    } else if (exports->is_member && token_is(next, "=")) {
        return token_is(next + 1, "{") ? add_keys(names, next + 1) : !token_is(next + 1, "require");
    }
    return !token_is(start - 1, "(") || !is_word(start - 2, "defineProperty");
}

char **exported_names(const char *source) {
    g_autofree Token *tokens = tokens_read(source, LANGUAGE_JAVASCRIPT);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const Token *token = tokens + 1; token->kind != TOKEN_EDGE; token++) {
        if (is_word(token, "exports") && !read_use(names, token)) {
            return NULL;
        }
    }
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(g_steal_pointer(&names), false);
}
