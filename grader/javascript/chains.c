#include "javascript/chains.h"

#include "machine/heap.h"

static bool is_name(const Token *token) {
    return token->kind == TOKEN_WORD && !token->is_member &&
           (token_is(token, "this") || !token_is_keyword(token, LANGUAGE_JAVASCRIPT));
}

const Token *chain_first(const Token *last) {
    while (last->is_member || token_is_any(last, ") ]")) {
        last = last->is_member ? last - 2 : last->partner - 1;
    }
    return is_name(last) ? last : NULL;
}

const Token *chain_last(const Token *first) {
    if (!is_name(first)) {
        return NULL;
    }
    const Token *next = first + 1;
    while (next->is_member || token_is_any(next, ". ?. ( [")) {
        next = token_skip(next);
    }
    return next - 1;
}

static bool is_small_integer(const Token *token) {
    enum { MOST_DIGITS = 9 };
    bool is_plain = token->length <= MOST_DIGITS && (token->length == 1 || token->text[0] != '0');
    for (int i = 0; i < token->length; i++) {
        is_plain &= g_ascii_isdigit(token->text[i]);
    }
    return is_plain;
}

static bool append_link(GString *text, const Token *link) {
    if (token_is(link, "(")) {
        g_string_append(text, "(...)");
        return true;
    }
    if (token_is(link, "[")) {
        g_string_append_printf(text, "[%.*s]", link[1].length, link[1].text);
        return link->partner == link + 2 && (is_name(link + 1) || is_small_integer(link + 1));
    }
    g_string_append_len(text, link->text, link->length);
    return link->text[0] != '#' && (link->kind == TOKEN_WORD || link[1].is_member);
}

char *chain_text(const Token *first, const Token *last) {
    g_autoptr(GString) text = g_string_new("");
    for (const Token *link = first; link <= last; link = token_skip(link)) {
        if (!append_link(text, link)) {
            return NULL;
        }
    }
    return heap_copy(text->str, text->len);
}
